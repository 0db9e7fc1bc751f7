package io.sourcetck.zoo;

/** The kit's words for the outcomes that many faults share, as regular expressions. */
final class Says {
  static final String LOST = "missing";
  static final String EXTRA = "duplicate|extra";
  static final String WRONG = LOST + "|" + EXTRA;
  static final String CHANGED = "differ";
  static final String STALLED = "never";
  static final String WENT_BACK = "back";
  static final String LEAKED = "open";
  static final String NEVER_ARRIVE = "never reach";
  static final String ARRIVE_TWICE = "more than once|twice";

  private Says() {}
}
