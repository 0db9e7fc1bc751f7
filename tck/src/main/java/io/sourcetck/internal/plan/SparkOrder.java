package io.sourcetck.internal.plan;

import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.SERIALIZE_OFFSETS;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Spelling;
import java.util.List;
import java.util.stream.Stream;

/** Retells a history with the calls in the order in which Spark's engine makes them. */
public final class SparkOrder {
  private SparkOrder() {}

  /** The ways worth trying, since a history does not say which of Spark's ways it stands for. */
  public static List<History> variants(History history) {
    History restarting = history.replacing(SparkOrder::withRestarts);
    History readingEachPoll = restarting.changing(step -> step == POLL ? BATCH : step);
    return Stream.of(
            restarting,
            readingEachPoll,
            readingEachPoll.changing(SparkOrder::committing),
            history.replacing(SparkOrder::afterAnUpgrade))
        .filter(variant -> !variant.equals(history))
        .distinct()
        .toList();
  }

  /** Spark commits right after a poll, and asks for a range again only after a restart. */
  private static List<Step> withRestarts(Step step) {
    if (step instanceof Commit commit) {
      return commit.spelling() == Spelling.LIVE
          ? steps(POLL, step)
          : steps(RESTART, POLL, new Commit(commit.style(), Spelling.LIVE));
    } else if (step instanceof Reread read) {
      return read.span() == 0 ? steps(POLL, COMMIT, RESTART_AND_REPLAY) : steps(RESTART_AND_REPLAY);
    }
    return steps(step == SERIALIZE_OFFSETS ? CRASH : step);
  }

  /** Spark passes offsets in an older format when it recovers from a log that has them. */
  private static List<Step> afterAnUpgrade(Step step) {
    if (step instanceof Reread read
        && (read.start() == Spelling.OLDER || read.end() == Spelling.OLDER)) {
      return steps(RESTART, Steps.reread(0, 1, Spelling.OLDER, Spelling.OLDER));
    }
    return step instanceof Commit commit && commit.spelling() == Spelling.OLDER
        ? steps(RESTART, POLL, step)
        : withRestarts(step);
  }

  private static Step committing(Step step) {
    return step instanceof Batch batch ? new Batch(true, batch.evaluation()) : step;
  }
}
