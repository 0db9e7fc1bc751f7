package io.sourcetck.report;

/** What became of one rule in one run. */
public enum Status {
  /** The rule was observed at least once and always held. */
  PASSED,
  /** The source broke the rule. */
  FAILED,
  /** The source broke the rule, and a waiver gives the reason to accept that. */
  WAIVED,
  /** An advisory finding, which fails only in strict mode. */
  NOTED,
  /** The rule could not be tried; the message says what would unlock it. */
  NOT_APPLICABLE,
  /** The rule applies but the run could not judge it. */
  INCONCLUSIVE
}
