package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.START_AT_LATEST;
import static io.sourcetck.internal.plan.Step.Action.SWITCH_START;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.model.OwedRows;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.InitialOffsetGiven;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.Set;

/** The stream skips what its store held before the first poll. */
public final class Latest {
  public static final Feature LATEST =
      feature("latest", "a start at latest")
          .withRule(Rule.START_POSITION_FIXED)
          // spotless:off
          .examples(
              direct("latest", START_AT_LATEST, append(1100), POLL, append(3), POLL, READ, CRASH, append(2), RESTART, DRAIN),
              direct("latest, logged but never read", START_AT_LATEST, append(2), POLL, append(2), POLL, CRASH, DRAIN),
              direct("latest while idle", START_AT_LATEST, append(2), BATCH, append(2), RESTART_AND_REPLAY, BATCH, append(1), RESTART, DRAIN),
              direct("latest from the second start on", append(2), BATCH, append(1), COMMIT_AND_BATCH, SWITCH_START, append(2), BATCH, append(1), STOP, append(1), DRAIN),
              direct("latest for the first start only", START_AT_LATEST, append(2), POLL, append(2), BATCH, append(1), COMMIT_AND_BATCH, SWITCH_START, append(2), DRAIN),
              direct("latest under a limit", START_AT_LATEST, new Limit(LimitSize.ONE), append(2), POLL, append(3), DRAIN))
          // spotless:on
          .composedAs(
              // Only records that come after the first poll are at stake.
              Choice.of(Dimension.START, "latest", round -> round.started(Starting::latest))
                  .after(START_AT_LATEST)
                  .by(
                      List.of(
                          steps(append(2), BATCH),
                          steps(append(2), POLL),
                          steps(append(12), BATCH)))
                  .unavoidableWith(Capability.ALWAYS_LATEST))
          .phrases(steps(append(1), COMMIT_AND_BATCH, SWITCH_START, append(2), BATCH, STOP))
          .occurringIn(past -> past.all(Starting.class).anyMatch(Starting::latest))
          // Only the first batch begins at the start position.
          .about((anomaly, needs) -> needs.contains(Basics.FIRST_BATCH))
          .removedBy(
              history ->
                  history
                      .dropping(START_AT_LATEST)
                      .changing(step -> step == SWITCH_START ? STOP : step))
          .witnessedBy(trace -> leavesOlderRecordsOut(trace) ? 1 : 0)
          .unwitnessedIf(
              "The stream still delivered the records that were older than its first poll, so it does not start at latest. Check the option's name and value in Settings.withLatestOption, or the fixture's startsAtLatest().")
          .cause(
              (anomaly, needs) ->
                  needs.contains(Restarts.RESTART) && anomaly.harm() == Harm.WRONG_ROWS,
              "The restarted instance has another start position than the first one had.")
          .cure(
              "Save the start position under the metadata path before returning the first offset, and let the offsets that Spark passes win over it.")
          .cause(
              (anomaly, needs) ->
                  anomaly.family() == Family.LOST_ROWS && isAskedAfterAnAppend(anomaly.past()),
              "The initial offset is worked out anew when Spark asks for it, and by then lies past records that came after the first poll.")
          .cure(
              "Save the start position under the metadata path before returning the first offset, and let the offsets that Spark passes win over it.")
          .build();

  private Latest() {}

  /** The stream left out all that was older than its first poll, and delivered newer records. */
  private static boolean leavesOlderRecordsOut(Trace trace) {
    Set<Long> read = trace.idsRead();
    int firstPoll = trace.size() - trace.afterFirst(Polled.class::isInstance).size() - 1;
    long older = trace.has(Polled.class) ? trace.upTo(firstPoll).lastId() : 0;
    boolean leftOut = older > 0 && !read.isEmpty() && read.stream().allMatch(id -> id > older);
    boolean allWasRun = OwedRows.after(trace).unread().isEmpty() && !trace.has(StoreChanged.class);
    return leftOut && allWasRun && trace.all(Starting.class).anyMatch(Starting::latest);
  }

  private static boolean isAskedAfterAnAppend(Trace past) {
    return past.afterFirst(Polled.class::isInstance)
        .afterFirst(Appended.class::isInstance)
        .has(InitialOffsetGiven.class);
  }
}
