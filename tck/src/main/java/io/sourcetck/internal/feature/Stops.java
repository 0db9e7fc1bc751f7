package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.STOP_AND_THEN_COMMIT;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.steps;
import static io.sourcetck.internal.plan.Steps.times;

import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.compose.Round;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Interrupt;
import io.sourcetck.internal.plan.Step.InterruptedCall;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.Stop;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Committed;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.InterruptNoticed;
import io.sourcetck.internal.trace.Event.Interrupted;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a source meets when its query ends at a bad time. */
public final class Stops {
  /** {@code query.stop()} interrupts the query's thread, wherever it is. */
  public static final Feature INTERRUPT =
      feature("interrupt", "an interrupt inside a call")
          .showingLeaks()
          .withRule(Rule.INTERRUPT_IS_SAFE, Rule.INTERRUPT_STOPS_CLEANLY)
          .implying(Restarts.RESTART)
          .examples(Stream.of(InterruptedCall.values()).map(Stops::interrupting).toList())
          .composedAs(
              Choice.of(
                      Dimension.MISHAP,
                      "an-interrupt",
                      round -> round.has(Interrupted.class::isInstance))
                  .by(
                      Stream.of(InterruptedCall.values())
                          .map(call -> steps(BATCH, append(2), new Interrupt(call), BATCH, STOP))
                          .toList()))
          .occurringAs(Interrupted.class)
          .removedBy(
              history ->
                  history.replacing(
                      step ->
                          step instanceof Interrupt ? steps(COMMIT_AND_BATCH, STOP) : steps(step)))
          .witnessedBy(trace -> trace.all(InterruptNoticed.class).count())
          .unwitnessedIf(
              "No call of the source waited for anything while its thread was interrupted, so none took notice.")
          .cause(
              (anomaly, needs) -> swallowsTheInterrupt(anomaly.past()),
              "The call swallows the interrupt and returns a result, which Spark then acts on, also where the flag is set again.")
          .cure("Let an InterruptedException reach Spark.")
          .cause("The interrupted call leaves state behind that the next instance trips over.")
          .cure("Change lasting state only in steps that are each complete.")
          .build();

  /** From 4.3, asynchronous progress tracking makes its last commit after {@code stop()}. */
  public static final Feature LATE_COMMIT =
      feature("late-commit", "a commit after stop()")
          .withRule(Rule.COMMIT_AFTER_STOP_IS_SAFE)
          .implying(Commits.COMMIT, Restarts.RESTART)
          // spotless:off
          .examples(
              direct("a commit after stop", append(2), BATCH, append(2), BATCH, STOP_AND_THEN_COMMIT, RESTART, append(1), BATCH, STOP_AND_THEN_COMMIT, RESTART, append(1), DRAIN))
          // spotless:on
          .phrases(steps(append(1), BATCH, STOP_AND_THEN_COMMIT))
          .occurringIn(past -> lateCommitsIn(past) > 0)
          .removedBy(
              history ->
                  history.replacing(
                      step -> step == STOP_AND_THEN_COMMIT ? steps(COMMIT, STOP) : steps(step)))
          .witnessedBy(Stops::lateCommitsIn)
          .unwitnessedIf("The source never gave two batches, so no commit was due after a stop.")
          .cause(
              (anomaly, needs) -> anomaly.isIn(Call.COMMIT),
              "commit() relies on something that stop() has closed.")
          .cure(
              "Let commit() do nothing once the source is stopped. A later commit covers the same records.")
          .build();

  /** A batch of an at-least-once source has run, and the query dies before Spark commits it. */
  public static final Feature UNFINISHED_BATCH =
      feature("unfinished-batch", "a restart after a batch has run and before it is finished")
          .withRule(Rule.AT_LEAST_ONCE_ACKS_AT_COMMIT)
          .namingTheRuleIf((anomaly, needs) -> anomaly.family() == Family.LOST_ROWS)
          .implying(Restarts.RESTART)
          // spotless:off
          .examples(
              direct("a poll before the batch is finished", append(2), BATCH, append(1), POLL, RESTART_AND_REPLAY, DRAIN),
              direct("records that wait at a clean restart", append(2), BATCH, CRASH, append(2), RESTART, append(1), DRAIN),
              direct("a crash after a batch has run", append(2), BATCH, CRASH, DRAIN),
              direct("a crash after the commit of the batch before", append(2), BATCH, append(2), COMMIT_AND_BATCH, CRASH, COMMIT_AND_BATCH, CRASH, DRAIN))
          // spotless:on
          .phrases(steps(append(2), BATCH, append(1), POLL, RESTART_AND_REPLAY))
          // An interrupt leaves its batch unfinished too.
          .occurringIn(
              past -> replaysIn(past) > 0 || (past.isAtLeastOnce() && past.has(Interrupted.class)))
          .removedBy(history -> history.changing(Stops::finishingFirst))
          .witnessedBy(Stops::replaysIn)
          .cause(
              Family.LOST_ROWS,
              "The records of a batch do not come again although Spark never committed it: the source acknowledges them too early, the new instance passes over them, or the store holds them back for a lease that is longer than Settings.withVisibilityDeadline.")
          .build();

  private Stops() {}

  private static History interrupting(InterruptedCall call) {
    return direct(
        "an interrupt in " + call.name().toLowerCase(Locale.ROOT).replace('_', ' '),
        List.of(
            times(2, append(2), BATCH),
            steps(append(2), new Interrupt(call), RESTART, append(1), DRAIN)));
  }

  private static boolean swallowsTheInterrupt(Trace past) {
    return past.afterFirst(Interrupted.class::isInstance)
        .all(Event.class)
        .takeWhile(event -> !(event instanceof Stopped))
        .noneMatch(Failed.class::isInstance);
  }

  private static long lateCommitsIn(Trace trace) {
    return IntStream.range(1, trace.size())
        .filter(
            at -> trace.event(at) instanceof Committed && trace.event(at - 1) instanceof Stopped)
        .count();
  }

  /** Each batch that has run counts as finished. */
  private static Step finishingFirst(Step step) {
    if (step instanceof Restart restart) {
      return new Restart(restart.crash(), restart.logsPending(), Evaluation.NEVER);
    }
    return step instanceof Stop stop
        ? new Restart(stop.crash(), stop.logsPending(), Evaluation.NEVER)
        : step;
  }

  /** The replays of an at-least-once source's batches that had given rows. */
  private static long replaysIn(Trace trace) {
    Set<Object> gaveRows = new HashSet<>();
    long replays = 0;
    for (Event event : trace.all(Event.class).toList()) {
      Object batch =
          event instanceof Evaluated read && !read.range().isEmpty()
              ? read.range().end()
              : event instanceof Delivered delivered ? (Object) delivered.batchId() : null;
      if (batch != null && gaveRows.contains(batch)) {
        replays++;
      } else if (batch != null && Round.gaveRows(event)) {
        gaveRows.add(batch);
      }
    }
    return trace.isAtLeastOnce() ? replays : 0;
  }
}
