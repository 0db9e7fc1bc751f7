package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.ADD_PARTITION;
import static io.sourcetck.internal.plan.Step.Action.CRASH_IN_NEXT_RUN;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.EXPIRE_COMMITTED;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.RUN_AVAILABLE_NOW;
import static io.sourcetck.internal.plan.Step.Action.RUN_AVAILABLE_NOW_UNSUPPORTED;
import static io.sourcetck.internal.plan.Step.Action.RUN_ONCE;
import static io.sourcetck.internal.plan.Step.Action.USE_WATERMARK;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH_BEFORE_LOG;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.query;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.compose.Menu;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Mode;
import io.sourcetck.internal.plan.QueryTranslation;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.FiniteRunEnded;
import io.sourcetck.internal.trace.Event.FiniteRunStarted;
import io.sourcetck.internal.trace.Event.PolledBeforeRecovery;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;

/** Who runs the triggers of a query, and when it ends. */
public final class Triggers {
  /** Spark's own engine makes the calls. */
  public static final Feature REAL_QUERY =
      feature(Menu.REAL_QUERY, "a real query")
          .withRule(Rule.QUERY_EXACTLY_ONCE)
          // spotless:off
          .examples(
              query("a query that keeps crashing", BATCH, append(2), POLL, GO_DOWN, append(1), POLL, READ, GO_DOWN, append(2), POLL, CRASH_BEFORE_LOG, POLL, append(1), READ, BATCH, COMMIT, READ, CRASH_BEFORE_LOG, append(1), DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.MODE,
                      Menu.REAL_QUERY,
                      round -> round.whole().history().mode() == Mode.REAL_QUERY)
                  .by(List.of(steps(), steps(USE_WATERMARK)))
                  .onlyIf(capabilities -> capabilities.contains(Capability.FED)))
          .occurring(anomaly -> !anomaly.showsCalls())
          .removedBy(QueryTranslation::inTheStandIn)
          .witnessedBy(
              trace -> trace.has(Delivered.class) ? Restarts.batchesAfterARestart(trace) : 0)
          .build();

  static final String AVAILABLE_NOW_ID = "available-now";

  /** A source that supports {@code Trigger.AvailableNow} runs under it. */
  public static final Feature AVAILABLE_NOW =
      feature(AVAILABLE_NOW_ID, "Trigger.AvailableNow")
          .withRule(Rule.AVAILABLE_NOW_COMPLETES)
          .implying(REAL_QUERY, Restarts.RESTART)
          // spotless:off
          .examples(
              direct("AvailableNow twice", append(4), append(3), RUN_AVAILABLE_NOW, append(2), RUN_AVAILABLE_NOW, DRAIN),
              direct("AvailableNow under a limit", new Limit(LimitSize.ONE), append(2), append(1), RUN_AVAILABLE_NOW, RUN_AVAILABLE_NOW),
              direct("a crash in AvailableNow", append(2), CRASH_IN_NEXT_RUN, RUN_AVAILABLE_NOW, append(2), RUN_AVAILABLE_NOW, DRAIN),
              direct("AvailableNow after a new partition", append(2), POLL, GO_DOWN, ADD_PARTITION, append(3), RUN_AVAILABLE_NOW),
              direct("AvailableNow after expiry", append(1), BATCH, append(1), COMMIT_AND_BATCH, append(1), COMMIT_AND_BATCH, append(1), COMMIT_AND_BATCH, EXPIRE_COMMITTED, append(1), RUN_AVAILABLE_NOW),
              query("AvailableNow", append(4), append(3), RUN_AVAILABLE_NOW, POLL, GO_DOWN, append(2), RUN_AVAILABLE_NOW))
          // spotless:on
          .composedAs(trigger(AVAILABLE_NOW_ID, RUN_AVAILABLE_NOW))
          .phrases(steps(RUN_AVAILABLE_NOW, RUN_AVAILABLE_NOW))
          .occurringIn(past -> ranUnder(past, RUN_AVAILABLE_NOW))
          .removedBy(history -> asOrdinaryRuns(history, List.of(RUN_AVAILABLE_NOW)))
          .witnessedBy(
              trace ->
                  ranUnder(trace, RUN_AVAILABLE_NOW) && trace.batchesWithRows() > 0
                      ? trace.all(FiniteRunEnded.class).count()
                      : 0)
          .cause(
              Symptom.ROWS_LEFT_FOR_LATER,
              "The source stops offering batches before it has reached the records that were in the store when the run began.")
          .cure(
              "Record the store's end anew in each prepareForTriggerAvailableNow(), which comes before recovery, and keep polling up to it.")
          .cause(
              Symptom.ROWS_PAST_THE_TRIGGERS_END,
              "Polls go past the end that the store had when prepareForTriggerAvailableNow() was called.")
          .cure("Record the store's end in prepareForTriggerAvailableNow(), and poll no further.")
          .build();

  /**
   * Spark asks once for all that is available and then ends the query, as under {@code
   * Trigger.Once}.
   */
  public static final Feature ONE_BATCH =
      feature("one-batch", "a trigger that runs one batch with no limit")
          .withRule(Rule.LIMIT_IS_OBEYED)
          .implying(Restarts.RESTART, Limits.LIFTED)
          // spotless:off
          .examples(
              direct("Trigger.Once", append(3), append(3), RUN_ONCE, append(1100), append(2), RUN_ONCE, DRAIN),
              direct("Trigger.Once under a limit", new Limit(LimitSize.ONE), append(1), BATCH, append(3), append(3), RUN_ONCE, DRAIN))
          // spotless:on
          .composedAs(trigger("trigger-once", RUN_ONCE))
          .occurringIn(
              past -> ranUnder(past, RUN_ONCE) || ranUnder(past, RUN_AVAILABLE_NOW_UNSUPPORTED))
          .removedBy(
              history -> asOrdinaryRuns(history, List.of(RUN_ONCE, RUN_AVAILABLE_NOW_UNSUPPORTED)))
          .witnessedBy(trace -> trace.has(FiniteRunEnded.class) ? batchesUnder(trace, RUN_ONCE) : 0)
          .cause(
              Symptom.ROWS_LEFT_FOR_LATER,
              "The source holds records back although Spark passed ReadLimit.allAvailable(), and no further batch follows.")
          .cure(
              "Return the source's cap from getDefaultReadLimit(), and apply only the limit that latestOffset(start, limit) is given.")
          .build();

  /**
   * Spark 3.5 wraps a source that lacks {@code Trigger.AvailableNow}, and polls it before recovery
   * and with no start. Spark 4 runs one batch, unless it is told to wrap too.
   */
  public static final Feature UNSUPPORTED_AVAILABLE_NOW =
      feature(
              "available-now-unsupported",
              "Trigger.AvailableNow, which the source does not support")
          .withRule(Rule.AVAILABLE_NOW_FALLBACK)
          .implying(ONE_BATCH, Restarts.RESTART)
          // spotless:off
          .examples(
              direct("AvailableNow without support", append(9), DRAIN, append(1), COMMIT_AND_BATCH, RUN_AVAILABLE_NOW_UNSUPPORTED, append(2), RUN_AVAILABLE_NOW_UNSUPPORTED, DRAIN),
              direct("a crash in AvailableNow without support", append(4), CRASH_IN_NEXT_RUN, RUN_AVAILABLE_NOW_UNSUPPORTED, append(2), RUN_AVAILABLE_NOW_UNSUPPORTED, RUN_AVAILABLE_NOW_UNSUPPORTED, DRAIN),
              direct("AvailableNow without support after expiry", append(2), BATCH, append(1), COMMIT_AND_BATCH, EXPIRE_COMMITTED, append(1), RUN_AVAILABLE_NOW_UNSUPPORTED, DRAIN))
          // spotless:on
          .composedAs(trigger("available-now-unsupported", RUN_AVAILABLE_NOW_UNSUPPORTED))
          .occurringIn(past -> ranUnder(past, RUN_AVAILABLE_NOW_UNSUPPORTED))
          .removedBy(
              history ->
                  history.changing(step -> step == RUN_AVAILABLE_NOW_UNSUPPORTED ? RUN_ONCE : step))
          .witnessedBy(trace -> batchesUnder(trace, RUN_AVAILABLE_NOW_UNSUPPORTED))
          .cause(
              (anomaly, needs) -> anomaly.past().has(PolledBeforeRecovery.class),
              "The source relies on a recovery call, or on a start, before it is polled. Spark's wrapper for this trigger polls first, and passes no start from the log.")
          .cure(
              "Implement SupportsTriggerAvailableNow, or let a poll depend on nothing but the store and the metadata.")
          .build();

  private Triggers() {}

  private static Choice trigger(String id, Action run) {
    return Choice.of(
            Dimension.TRIGGER,
            id,
            round ->
                round.has(
                    event -> event instanceof FiniteRunStarted started && started.trigger() == run))
        .by(run);
  }

  private static boolean ranUnder(Trace trace, Action trigger) {
    return trace.all(FiniteRunStarted.class).anyMatch(started -> started.trigger() == trigger);
  }

  private static long batchesUnder(Trace trace, Action trigger) {
    return ranUnder(trace, trigger)
        ? trace.afterFirst(FiniteRunStarted.class::isInstance).batchesWithRows()
        : 0;
  }

  /** Each of these runs as a restart that reads all there is, or that crashes if the run does. */
  private static History asOrdinaryRuns(History history, List<Step> runs) {
    List<Step> steps = new ArrayList<>();
    for (Step step : history.steps()) {
      if (!runs.contains(step)) {
        steps.add(step);
      } else if (steps.remove(CRASH_IN_NEXT_RUN)) {
        steps.addAll(steps(RESTART, POLL, GO_DOWN));
      } else {
        steps.addAll(steps(RESTART, COMMIT_AND_BATCH, DRAIN, STOP));
      }
    }
    return history.withSteps(steps);
  }
}
