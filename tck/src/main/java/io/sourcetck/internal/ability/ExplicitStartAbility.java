package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.POLL_EARLY;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.CRASH_BEFORE_LOG;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.ability.ExplicitStart;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Basics;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Limits;
import io.sourcetck.internal.feature.Neighbours;
import io.sourcetck.internal.feature.Restarts;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Step.StartAt;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.StartChosen;
import java.util.List;
import java.util.Map;

/** The stream is told to begin at one record. */
final class ExplicitStartAbility {
  static final Ability<ExplicitStart> ABILITY =
      ability(ExplicitStart.class, Capability.EXPLICIT_START)
          .playedBy((fixture, step, on) -> startAfter(((StartAt) step).skipped(), fixture, on))
          .telling(StartChosen.class, start -> "tell the stream to begin at row " + start.id());

  static final Feature EXPLICIT_START =
      feature("explicit-start", "a start at a given record")
          .withRule(Rule.EXPLICIT_START_IS_EXACT)
          .implying(Basics.FIRST_BATCH)
          // spotless:off
          .examples(
              direct("a start between two appends", append(2), append(2), new StartAt(2), BATCH, append(1), DRAIN),
              direct("a start in the middle of an append", append(1), append(4), new StartAt(3), BATCH, append(2), COMMIT_AND_BATCH, RESTART, append(1), DRAIN),
              direct("a start under a limit", new Limit(LimitSize.ONE), append(5), new StartAt(2), BATCH, CRASH, DRAIN),
              direct("a start, and a crash in the first batch", append(3), append(2), new StartAt(1), POLL, append(1), CRASH, RESTART_AND_REPLAY, DRAIN),
              direct("a start that a late store does not show yet", POLL_EARLY, append(3), new StartAt(2), BATCH, append(1), DRAIN),
              direct("a start at the first record", append(2), new StartAt(0), DRAIN),
              direct("a start at the last record", append(3), new StartAt(2), POLL, CRASH_BEFORE_LOG, append(1), DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.START,
                      "explicit-start",
                      round -> round.whole().has(StartChosen.class))
                  .by(
                      List.of(
                          steps(append(4), new StartAt(2)),
                          steps(append(2), append(2), new StartAt(2)),
                          steps(append(700), append(352), new StartAt(1050))))
                  .never(Basics.EMPTY_STORE_ID)
                  .never(Neighbours.SECOND_QUERY_ID)
                  .never(Choice.PAST + TransactionsAbility.OPEN_ID))
          .occurringAs(StartChosen.class)
          .removedBy(history -> history.dropping(StartAt.class::isInstance))
          // The stream had an older record to leave out, and delivered the one that it was to begin
          // at.
          .witnessedBy(
              trace ->
                  trace
                      .all(StartChosen.class)
                      .filter(
                          start ->
                              trace
                                  .all(Appended.class)
                                  .anyMatch(older -> older.firstId() < start.id()))
                      .filter(start -> trace.idsRead().contains(start.id()))
                      .count())
          .cause(
              (anomaly, needs) ->
                  needs.contains(Restarts.RESTART) && anomaly.harm() == Harm.WRONG_ROWS,
              "A restarted instance works the given start out otherwise than the first did.")
          .cure(
              "Work the start out in the same way in each instance, and let the offsets that Spark passes win over the option.")
          .cause(
              (anomaly, needs) ->
                  !needs.contains(Limits.LIMIT)
                      && anomaly
                          .past()
                          .all(StartChosen.class)
                          .anyMatch(start -> anomaly.missing().contains(start.id())),
              "The stream begins after the record that it is told to begin at.")
          .cure("Begin exactly at the given record, also in the middle of a file or a commit.")
          .build();

  private ExplicitStartAbility() {}

  /** An open transaction may yet put older records behind the start. */
  private static void startAfter(int skipped, ExplicitStart fixture, StoreActions on) {
    List<Long> records = on.store.plainRecords();
    if (!records.isEmpty() && !on.store.transactions.anyIsOpen()) {
      long id = records.get(Math.min(skipped, records.size() - 1));
      on.loader.startAt(
          id,
          () ->
              on.calls.call("optionsToStartAt()", () -> Map.copyOf(fixture.optionsToStartAt(id))));
    }
  }
}
