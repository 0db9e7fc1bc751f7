package io.sourcetck.ability;

/**
 * A store that uses up positions without records, as a long quiet time or a filtered topic does.
 * Unlocks {@code positions-may-have-gaps}.
 */
public interface PositionGaps {
  /** Puts the next record this many positions further on. The count goes up to 20,000. */
  void skipPositions(long count) throws Exception;
}
