package io.sourcetck.zoo;

/** The kit's words for the outcomes that many faults share, as regular expressions. */
final class Says {
  static final String LOST =
      "missing|No batch holds|lacks row|none of its parts does|ended without";
  static final String EXTRA =
      "extra|repeats row|appended after|must be empty, but holds|more than once";
  static final String WRONG = LOST + "|" + EXTRA;
  static final String CHANGED = "other content";
  static final String STALLED = "No offset reached";
  static final String WENT_BACK = "went back";
  static final String LEAKED = "[rR]esources (leak|pile up|left open)";
  static final String NEVER_ARRIVE = "never reach";
  static final String ARRIVE_TWICE = "more than once|twice";

  private Says() {}
}
