package io.sourcetck;

/** How much a run explores. Each profile is a fixed count of histories and steps. */
public enum Profile {
  /** The boundary scenarios and a few generated histories, with no second JVM. */
  QUICK,
  /** Adds long runs, large batches, more generated histories and the second JVM. */
  STANDARD,
  /** Ten times the generated histories, and longer and larger ones. */
  THOROUGH
}
