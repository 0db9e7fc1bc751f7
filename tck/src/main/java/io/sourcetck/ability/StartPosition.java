package io.sourcetck.ability;

/** A stream that may begin at the end of its store. Unlocks {@code start-position-fixed}. */
public interface StartPosition {

  /** Whether the stream skips the records that were there before its first poll. */
  boolean startsAtLatest();
}
