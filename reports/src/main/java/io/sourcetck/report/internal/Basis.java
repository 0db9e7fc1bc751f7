package io.sourcetck.report.internal;

/** Where a rule comes from. */
public enum Basis {
  /** Spark's documentation of the source interfaces. */
  CONTRACT,
  /** What Spark's engine depends on, whether or not that is written down. */
  ENGINE,
  /** Good practice. A finding is reported, and fails only in strict mode. */
  ADVISORY
}
