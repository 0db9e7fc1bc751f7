package io.sourcetck.ability;

import java.util.List;

/**
 * A store that can drop old records. Unlocks {@code retention-of-committed} and {@code
 * retention-of-unread}.
 */
public interface Retention {

  /**
   * Removes these records, or as many of them as the store can, and never any other. They are the
   * oldest ones: all that a committed offset covers, or all up to some id. Some may be gone
   * already.
   */
  void expire(List<Long> ids) throws Exception;

  /** Whether the stream is set up to skip records that expired unread, rather than to fail. */
  default boolean toleratesLoss() {
    return false;
  }
}
