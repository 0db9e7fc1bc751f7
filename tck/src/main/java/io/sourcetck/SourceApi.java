package io.sourcetck;

/** Which of Spark's two source APIs to check. */
public enum SourceApi {
  /** The one that Spark would pick: V2 if the provider's table reads micro-batches, else V1. */
  AUTO,
  /** {@code Source}, also where the provider has a V2 side. */
  V1,
  /** {@code MicroBatchStream}. */
  V2
}
