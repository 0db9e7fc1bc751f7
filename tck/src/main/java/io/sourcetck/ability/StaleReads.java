package io.sourcetck.ability;

/**
 * For a while the store answers from an earlier state with no error, as a lagging replica does.
 * Unlocks {@code stale-read-is-exact-or-fails}.
 */
public interface StaleReads {
  /**
   * Lets polls and tasks see the store as it was earlier, such as before the last append. The kit
   * does not change the store until it has ended the stale reads. It ends them early for a call
   * that waits.
   */
  void beginStaleReads() throws Exception;

  /** Lets every read see every record again. */
  void endStaleReads() throws Exception;
}
