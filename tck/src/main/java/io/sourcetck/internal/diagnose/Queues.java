package io.sourcetck.internal.diagnose;

import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.PROBE_STORE;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Restarts;
import io.sourcetck.internal.feature.Stops;
import io.sourcetck.internal.feature.Triggers;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Event.StoreProbed;
import io.sourcetck.internal.trace.Rows;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the kit knows of sources that hand each record out until it is acknowledged. */
final class Queues {
  // spotless:off
  /** Row 2 is committed, and row 3 is taken from the store and then not. */
  private static final List<History> CRASHES_BEFORE_A_COMMIT = List.of(
      direct("a batch that has run", append(2), BATCH, append(1), COMMIT_AND_BATCH, CRASH, BATCH, append(1), DRAIN),
      direct("a batch that is logged", append(2), BATCH, append(1), POLL, COMMIT, CRASH, DRAIN));
  private static final History REPLAY_AND_NEW_QUERY =
      direct("a replay and a new query", append(1), BATCH, CRASH, PROBE_STORE);
  private static final History NEW_QUERY = direct("a new query", append(1), PROBE_STORE);
  // spotless:on

  /** These ask for records that an instance has taken before. */
  private static final List<Feature> REPLAYING =
      List.of(
          Restarts.RESTART,
          Restarts.ANOTHER_NODE,
          Restarts.SAME_DATAFRAME,
          Triggers.REAL_QUERY,
          Triggers.AVAILABLE_NOW,
          Triggers.UNSUPPORTED_AVAILABLE_NOW,
          Triggers.ONE_BATCH,
          Stops.INTERRUPT);

  private static final long UNCOMMITTED_ROW = 3;

  private Queues() {}

  /** The advice for a source that fails a replay, if it behaves as a queue does. */
  static Optional<Cause> suggestTheSetting(
      Anomaly shown, Needs needs, Function<History, Trace> play) {
    boolean failsAReplay =
        !shown.trace().isAtLeastOnce()
            && !shown.trace().readOnly()
            && (shown.movesKnownRows() || shown.family() == Family.WENT_BACK)
            && needs.areParticular()
            && needs.trigger().stream()
                .allMatch(need -> need.role() != Feature.Role.CENTRAL || REPLAYING.contains(need));
    if (!failsAReplay) {
      return Optional.empty();
    } else if (CRASHES_BEFORE_A_COMMIT.stream().map(play).anyMatch(Queues::redelivers)) {
      return suggestion(
          "After a crash the replayed batch lacks its rows, and they come in a later batch, while committed rows stay away. That is how a queue behaves.",
          "");
    }
    return takesRecordsAway(play)
        ? suggestion(
            "Reading takes the records out of the store before any commit: neither a replay after a crash nor a new query gets them. A queue behaves so until its lease runs out.",
            ", and let Settings.withVisibilityDeadline outlast the lease")
        : Optional.empty();
  }

  private static Optional<Cause> suggestion(String evidence, String more) {
    return Optional.of(
        new Cause(
            evidence,
            "If the source promises each record at least once, say so with Settings.withAtLeastOnce()"
                + more
                + ". For exactly once, save each batch under the metadata path before returning its offset.",
            true));
  }

  /** A new query gets a record that nobody has read, so it does not just start at the end. */
  private static boolean takesRecordsAway(Function<History, Trace> play) {
    Trace replayed = play.apply(REPLAY_AND_NEW_QUERY);
    return replayed.batchesWithRows() == 1
        && replayed.afterFirst(Stopped.class::isInstance).batchesWithRows() == 0
        && replayed.all(StoreProbed.class).anyMatch(probe -> probe.ids().isEmpty())
        && play.apply(NEW_QUERY).all(StoreProbed.class).anyMatch(probe -> !probe.ids().isEmpty());
  }

  private static boolean redelivers(Trace trace) {
    List<List<Long>> batches =
        trace.afterFirst(Stopped.class::isInstance).batches().map(Rows::ids).toList();
    return batches.size() > 1
        && !batches.get(0).contains(UNCOMMITTED_ROW)
        && trace
            .afterFirst(Stopped.class::isInstance)
            .all(Evaluated.class)
            .anyMatch(
                read ->
                    read.rows().ids().contains(UNCOMMITTED_ROW)
                        && !read.range().start().isNone()
                        && read.range().start().lastId() >= UNCOMMITTED_ROW)
        && batches.stream().flatMap(List::stream).allMatch(id -> id >= UNCOMMITTED_ROW);
  }

  static Optional<Cause> causeOfLoss(Needs needs) {
    return Optional.of(
            new Cause(
                "Records that one instance has taken from the store do not come again in the next: they are acknowledged before their commit, passed over, handed out in a frame that Spark drops, or held back for a lease that is longer than Settings.withVisibilityDeadline.",
                null))
        .filter(any -> needs.include(Restarts.RESTART));
  }
}
