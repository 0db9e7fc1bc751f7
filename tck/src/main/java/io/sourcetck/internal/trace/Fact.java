package io.sourcetck.internal.trace;

/** Something that the player measures and that has one right value. */
public enum Fact {
  /** An offset's JSON, read again later. */
  OFFSET_JSON,
  /** What {@code equals} says of two of the source's own offsets. */
  OFFSET_EQUALS,

  DESERIALIZED_JSON,
  /** What {@code equals} says of two sources on different stores. */
  SOURCES_EQUAL,
  /** The rows of a frame with columns pruned or a filter pushed down. */
  SLICE,
  /** What a call throws when {@code query.stop()} interrupts it. */
  CLEAN_STOP,
  RESOURCES_AFTER_STOP,
  RESOURCES_AFTER_READERS,
  RESOURCE_GROWTH,
  /** What is still in the store of a driver that was killed. */
  LEFT_BY_A_KILL
}
