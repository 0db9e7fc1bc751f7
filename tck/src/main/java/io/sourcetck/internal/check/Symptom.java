package io.sourcetck.internal.check;

import java.util.List;

/** The kinds of anomaly. */
public enum Symptom {
  ROWS_NEVER_ARRIVE(Family.LOST_ROWS),
  /** The rows came only once more had been appended. */
  ROWS_COME_LATE(Family.LOST_ROWS),
  OFFSET_STALLS(Family.LOST_ROWS),
  /** The query ended by itself before it had them. */
  ROWS_LEFT_FOR_LATER(Family.LOST_ROWS),
  /** Another read of the same stretch held the rows. */
  ROWS_LACKING(Family.LOST_ROWS),
  ROWS_UNKNOWN(Family.EXTRA_ROWS),
  ROWS_TWICE_IN_A_BATCH(Family.EXTRA_ROWS),
  ROWS_IN_TWO_BATCHES(Family.EXTRA_ROWS),
  ROWS_IN_AN_EMPTY_RANGE(Family.EXTRA_ROWS),
  ROWS_PAST_THE_TRIGGERS_END(Family.EXTRA_ROWS),
  ROWS_WITHOUT_END(Family.EXTRA_ROWS),
  /** The rows were appended after the batch's end had been polled. */
  ROWS_PAST_THE_END(Family.MISPLACED_ROWS),
  /** Two reads disagree, and either may be the wrong one. */
  ROWS_DIFFER(Family.MISPLACED_ROWS),
  CONTENT_DIFFERS(Family.CHANGED_ROWS),
  ROWS_UNCOMMITTED(Family.UNCOMMITTED_ROWS),
  ROWS_BEFORE_THE_START(Family.ROWS_BEFORE_THE_START),
  CHANGES_OUT_OF_ORDER(Family.CHANGES_OUT_OF_ORDER),
  WRONG_VALUE(Family.WRONG_VALUE),
  THROWN(Family.THREW),
  HUNG(Family.HUNG),

  OFFSET_WENT_BACK(Family.WENT_BACK),
  OFFSET_MUTATED(Family.BAD_OFFSET_VALUE),
  OFFSET_EQUALS_WRONG(Family.BAD_OFFSET_VALUE),
  OFFSET_CHANGED_BY_JSON(Family.NO_ROUND_TRIP),
  INITIAL_OFFSET_CHANGED(Family.INITIAL_OFFSET_CHANGED),
  OFFSET_UNFIT_FOR_THE_LOG(Family.UNFIT_FOR_THE_LOG),
  FRAME_NOT_STREAMING(Family.NOT_STREAMING),
  FRAME_HAS_OTHER_COLUMNS(Family.WRONG_COLUMNS),
  /** The right columns in another order. The kit reads them by name, and so gets past it. */
  FRAME_SWAPS_COLUMNS(Family.WRONG_COLUMNS),
  SCHEMA_HAS_OTHER_COLUMNS(Family.WRONG_SCHEMA),
  FORBIDDEN_NULL(Family.FORBIDDEN_NULL),
  SLICE_DIFFERS(Family.WRONG_SLICE),
  SOURCES_ARE_EQUAL(Family.EQUAL_SOURCES),
  STOP_FAILS_THE_QUERY(Family.UNCLEAN_STOP),
  CHANGE_ROW_MALFORMED(Family.MALFORMED_CHANGE),
  COMMIT_IN_TWO_BATCHES(Family.SPLIT_COMMIT),
  COMMIT_TIME_WRONG(Family.WRONG_COMMIT_TIME),
  VERSIONS_SORT_OTHERWISE(Family.VERSIONS_OUT_OF_ORDER),
  ROW_CHANGES_TWICE(Family.UNDECLARED_CHANGES),
  METADATA_COLUMNS_OUT_OF_REACH(Family.OLDER_SPARK),
  LEAK_AFTER_STOP(Family.LEAK),
  LEAK_IN_READERS(Family.LEAK),
  RESOURCES_PILE_UP(Family.LEAK),

  OFFSET_BEFORE_DATA(Family.OFFSET_BEFORE_DATA),
  NONE_AFTER_AN_OFFSET(Family.NONE_AFTER_AN_OFFSET),
  OFFSET_MOVES_WHILE_IDLE(Family.MOVES_WHILE_IDLE),
  COLUMNS_DECLARED_OTHERWISE(Family.OTHER_NAMES),
  SPELLING_REFUSED(Family.SPELLING_REFUSED),
  START_CHANGE_REFUSED(Family.START_CHANGE_REFUSED),
  SCHEMA_CHANGE_REFUSED(Family.SCHEMA_CHANGE_REFUSED),
  SUPERSEDED_ROWS_GONE(Family.SUPERSEDED_ROWS_GONE),
  /** Something is wrong with an empty range that Spark never plans, or whose frame it drops. */
  EMPTY_RANGE_MISHANDLED(Family.UNUSED_EMPTY_RANGE),
  /** A source without admission control held rows back in a query's only batch. */
  THROTTLED_IN_ONE_BATCH(Family.THROTTLED),
  METADATA_PAST_ITS_FILE_SYSTEM(Family.LOCAL_METADATA),
  LEFT_BY_A_KILL(Family.LEFTOVERS),
  WAY_BACK_FAILS(Family.NO_WAY_BACK);

  private final Family family;

  Symptom(Family family) {
    this.family = family;
  }

  public Family family() {
    return family;
  }

  /** Whether it means only that something had not happened when the kit stopped waiting. */
  boolean restsOnATimeout() {
    return List.of(
            ROWS_NEVER_ARRIVE,
            ROWS_COME_LATE,
            ROWS_LEFT_FOR_LATER,
            OFFSET_STALLS,
            LEAK_AFTER_STOP,
            LEAK_IN_READERS)
        .contains(this);
  }
}
