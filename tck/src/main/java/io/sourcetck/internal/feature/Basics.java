package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.POLL_EARLY;
import static io.sourcetck.internal.plan.Step.Action.SKIP_IDS;
import static io.sourcetck.internal.plan.Step.Action.USE_LOWER_CASE;
import static io.sourcetck.internal.plan.Step.Action.USE_PLAIN_FOLDER;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.each;
import static io.sourcetck.internal.plan.Steps.steps;
import static io.sourcetck.internal.plan.Steps.times;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.compose.Menu;
import io.sourcetck.internal.compose.Round;
import io.sourcetck.internal.feature.Feature.Role;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.plan.Step.Begin;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What every stream meets. */
public final class Basics {
  private static final String ASSUMES_A_RECORD =
      "The code assumes that the store holds at least one record.";

  /** The batch's start is None, or the initial offset. */
  public static final Feature FIRST_BATCH =
      feature("first-batch", "the first batch")
          .as(Role.ORDINARY)
          .withRule(Rule.BATCH_NONE_START)
          // spotless:off
          .examples(
              direct("several appends before the first poll", append(1), append(2), BATCH, append(1), DRAIN))
          // spotless:on
          .occurring(
              anomaly ->
                  anomaly.ownRanges().stream().limit(1).anyMatch(range -> range.start().isNone()))
          .orUnseen(any -> true)
          // Whatever else ends a history at its first batch might have ended it at any other.
          .about(
              (anomaly, needs) ->
                  anomaly.showsCalls()
                      && anomaly.rule() == null
                      && (anomaly.failure() == null || anomaly.isIn(Call.GET_BATCH)))
          // Two batches go first, since a stream that starts at latest may have no rows for one.
          .removedBy(history -> history.openingWith(steps(append(1), BATCH, append(1), BATCH)))
          .witnessedBy(Basics::firstBatchesIn)
          .cause(
              (anomaly, needs) -> anomaly.message().endsWith("None.get"),
              "The code assumes that there is a start offset.")
          .cure("Map None, or the initial offset, to the position before the first record.")
          .cause(Family.LOST_ROWS, "A start of None does not begin at the first record.")
          .cure("Map None, or the initial offset, to the position before the first record.")
          .build();

  /** The batch starts at an offset that the source returned. */
  public static final Feature LATER_BATCH =
      feature("later-batch", "a batch after the first")
          .leftOutOfIds()
          .showingLeaks()
          .composedAs(
              scale("single-records", count -> count == 1).by(append(1)),
              scale("uneven-appends", count -> count == 17).by(append(1), append(17), append(1)),
              // Pages and buffers end at round numbers. Under a tiny limit each row may be a job.
              scale("a-large-append", count -> count >= 50)
                  .by(each(append(50), append(64), append(100), append(128), append(200)))
                  .never(Limits.TINY, Menu.REAL_QUERY)
                  .never(Limits.TINY, Triggers.AVAILABLE_NOW_ID))
          .phrases(steps(POLL, POLL, BATCH), times(4, append(1), BATCH))
          .counting("a very large batch", 1, append(12_000))
          .counting("many appends in one batch", 35, append(1))
          .counting("many idle polls", 40, POLL)
          .counting("many batches", 35, append(1), BATCH)
          .occurring(Basics::followsABatch)
          .removedBy(Basics::withEveryRecordFirst)
          .build();

  public static final String EMPTY_STORE_ID = "empty-store";

  /** The source meets its store before the first record does. */
  public static final Feature EMPTY_STORE =
      feature(EMPTY_STORE_ID, "an empty store")
          .as(Role.DETAIL)
          .withRule(Rule.OFFSET_EMPTY_STORE)
          .implying(FIRST_BATCH)
          // spotless:off
          .examples(
              direct("an empty store", POLL, READ, POLL, append(1), BATCH, append(2), DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.PAST,
                      EMPTY_STORE_ID,
                      round -> beforeAnyRecord(round.whole()).anyMatch(Starting.class::isInstance))
                  .by(List.of(steps(BATCH), steps(BATCH, BATCH), steps(BATCH, COMMIT))))
          .occurringIn(
              past ->
                  beforeAnyRecord(past)
                      .anyMatch(event -> event instanceof Starting || event instanceof Failed))
          .removedBy(
              history ->
                  history.body().steps().stream().limit(1).anyMatch(Append.class::isInstance)
                      ? history
                      : history.openingWith(steps(append(1))))
          .witnessedBy(trace -> beforeAnyRecord(trace).filter(Polled.class::isInstance).count())
          .cause(
              (anomaly, needs) -> anomaly.symptom() == Symptom.THROWN && anomaly.isIn(Call.POLL),
              ASSUMES_A_RECORD)
          .cure(
              "Return None, or an offset that lies before the first record, while the store is empty.")
          .cause(Symptom.THROWN, ASSUMES_A_RECORD)
          .causeOfMovedRows("Meeting the store empty leaves the source at a wrong position.")
          .cure(
              "Return None, or an offset that lies before the first record, while the store is empty, and ask the store again at the next poll.")
          .build();

  /** The ids of the records are not consecutive, so that they cannot pass for positions. */
  public static final Feature ID_GAP =
      feature("id-gap", "a gap in the ids")
          .as(Role.DETAIL)
          .examples(direct("ids with a gap", append(2), SKIP_IDS, append(2), DRAIN))
          .phrases(steps(append(1), SKIP_IDS, append(2)), steps(SKIP_IDS))
          .occurring(
              anomaly ->
                  anomaly.onSecondStore() != null
                      || anomaly.past().lastId() > Thresholds.recordsIn(anomaly.past()))
          .dropping(SKIP_IDS)
          .causeOfWrongRows("The source assumes that ids are consecutive.")
          .cure("Ask the store which records a range holds.")
          .build();

  /** The store and the checkpoint lie in a folder whose name a URI would escape. */
  public static final Feature SPACE_IN_A_PATH =
      feature("space-in-a-path", "a space in a folder's name")
          .leftOutOfIds()
          .occurring(anomaly -> !anomaly.trace().history().steps().contains(USE_PLAIN_FOLDER))
          .removedBy(
              history -> history.dropping(USE_PLAIN_FOLDER).openingWith(steps(USE_PLAIN_FOLDER)))
          .cause(
              "The same history passes in a folder without a space in its name, so the source or the fixture treats a path as a URI.")
          .cure("Use data and metadata paths literally, and never encode or parse them again.")
          .build();

  /** The fixture's folder and its name hold capital letters. */
  public static final Feature CAPITALS =
      feature("capitals", "a capital letter in a name")
          .leftOutOfIds()
          .occurring(anomaly -> !anomaly.trace().history().steps().contains(USE_LOWER_CASE))
          .removedBy(history -> history.dropping(USE_LOWER_CASE).openingWith(steps(USE_LOWER_CASE)))
          .cause(
              "The same history passes where the store's name and folder have no capital letter, so the source or the fixture changes the case of one.")
          .cure("Lower-case only the keys of options, and keep names and paths as they are given.")
          .build();

  /** Every history has these, so a fault that needs one has it for its whole cause. */
  public static final List<Feature> SURROUNDINGS = List.of(SPACE_IN_A_PATH, CAPITALS);

  /** The source is called before a late store shows what was appended. */
  public static final Feature EARLY_POLL =
      feature("early-poll", "a poll before the store shows the append")
          .leftOutOfIds()
          // spotless:off
          .examples(
              direct("early polls", POLL_EARLY, append(2), BATCH, append(1), BATCH, DRAIN))
          // spotless:on
          .occurring(anomaly -> anomaly.trace().history().steps().contains(POLL_EARLY))
          .dropping(POLL_EARLY)
          .causeOfMovedRows(
              "The same history passes if each poll waits for the store, so an offset runs ahead of what the store shows.")
          .cure(
              "Take the offset from what the store shows, and not from a clock or a counter that may be ahead of it.")
          .build();

  private Basics() {}

  private static Choice scale(String id, IntPredicate size) {
    return Choice.of(
        Dimension.SCALE,
        id,
        round ->
            round.has(event -> event instanceof Appended append && size.test(append.ids().size())));
  }

  /** A stream that starts at latest may have no rows there. */
  private static long firstBatchesIn(Trace trace) {
    boolean latest = trace.all(Starting.class).anyMatch(Starting::latest);
    return trace
        .all(Evaluated.class)
        .filter(read -> read.range().start().isNone() && (latest || Round.gaveRows(read)))
        .count();
  }

  private static boolean followsABatch(Anomaly anomaly) {
    Trace past = anomaly.past();
    return past.has(Delivered.class)
        || past.afterFirst(event -> event instanceof Polled poll && poll.moved())
            .has(Appended.class)
        || past.all(Requested.class).anyMatch(request -> !request.range().start().isNone())
        || anomaly.ownRanges().stream().anyMatch(range -> !range.start().isNone());
  }

  private static History withEveryRecordFirst(History history) {
    List<Step> body =
        history.body().dropping(step -> step instanceof Reread read && read.span() == 0).steps();
    Predicate<Step> writes =
        step ->
            step instanceof Append
                || step instanceof Begin
                || step == SKIP_IDS
                || Steps.UPDATES.contains(step)
                || Steps.DELETES.contains(step);
    return history.withBody(
        Stream.concat(body.stream().filter(writes), body.stream().filter(writes.negate()))
            .toList());
  }

  /** Nothing is known of the records of a read-only store. */
  private static Stream<Event> beforeAnyRecord(Trace trace) {
    return trace
        .all(Event.class)
        .takeWhile(event -> !trace.readOnly() && !(event instanceof Appended));
  }
}
