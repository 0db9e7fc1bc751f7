package io.sourcetck.ability;

/** A store that can grow a partition. Unlocks {@code partitions-may-grow}. */
public interface Partitions {

  /** Adds an empty partition, which later appends should reach at least some of the time. */
  void addPartition() throws Exception;
}
