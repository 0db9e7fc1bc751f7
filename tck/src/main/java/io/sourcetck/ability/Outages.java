package io.sourcetck.ability;

/** A store that can be made to fail for a while. Unlocks {@code outage-is-exact-or-fails}. */
public interface Outages {

  /**
   * Makes the store fail as it would in production: always or now and then, on the driver or in the
   * middle of a task. The kit does not change the store until it has ended the outage.
   */
  void beginOutage() throws Exception;

  /** Heals the store, with every record as it was. */
  void endOutage() throws Exception;
}
