package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_AGAIN;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.batch;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.join;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;
import static io.sourcetck.internal.plan.Steps.times;

import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.CommitStyle;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.Committed;
import io.sourcetck.internal.trace.Event.Delivered;
import java.util.List;

/** How Spark tells a source what it is done with. */
public final class Commits {
  /** Spark is done with everything up to an offset. */
  public static final Feature COMMIT =
      feature("commit", "a commit")
          .withRule(Rule.COMMIT_BOUNDS)
          // A commit that fails only on a serialized offset is a fault of reading offsets.
          .namingTheRuleIf(
              (anomaly, needs) ->
                  !anomaly.isIn(Call.COMMIT)
                      || !needs.contains(Offsets.SERIALIZED)
                      || needs.contains(Restarts.RESTART))
          // spotless:off
          .examples(
              direct("commits", append(2), BATCH, append(2), COMMIT_AND_BATCH, append(1), POLL, append(1), POLL, Steps.COMMIT, READ, reread(1, 1), Steps.COMMIT, reread(0, 0), POLL, append(1), DRAIN),
              direct("commits and restarts", append(1), BATCH, append(2), COMMIT_AND_BATCH, CRASH, append(1), COMMIT_AND_BATCH, Steps.COMMIT, RESTART_AND_REPLAY, BATCH, append(2), DRAIN),
              direct("a backlog across restarts", append(9), append(8), BATCH, BATCH, RESTART, COMMIT_AND_BATCH, Steps.COMMIT, RESTART, BATCH, DRAIN))
          // spotless:on
          // spotless:off
          .phrases(
              join(times(3, append(1), BATCH), steps(append(1), COMMIT_AND_BATCH)),
              steps(append(1), POLL, append(1), POLL, Steps.COMMIT, READ, reread(1, 1)),
              steps(append(1), POLL, new Commit(CommitStyle.EACH, Spelling.SERIALIZED), READ))
          // spotless:on
          .counting("many committed batches", 105, append(1), COMMIT_AND_BATCH)
          // A commit that the kit made only to see whether a stalled source would move does not
          // count.
          .occurring(
              anomaly ->
                  anomaly.isIn(Call.COMMIT)
                      || anomaly
                          .past()
                          .all(Committed.class)
                          .anyMatch(commit -> !commit.whileWaiting()))
          .orUnseen(anomaly -> anomaly.past().has(Delivered.class))
          .about((anomaly, needs) -> anomaly.isIn(Call.COMMIT))
          .removedBy(
              history ->
                  history
                      .dropping(Commit.class::isInstance)
                      .changing(
                          step -> step instanceof Batch batch ? batch(batch.evaluation()) : step))
          .witnessedAfter(Committed.class)
          .cause(
              Family.LOST_ROWS,
              "After commit(), the source no longer gives records that lie above the committed offset.")
          .cure("Let commit() affect only the records at or below its offset.")
          .build();

  /** Spark commits an offset twice, or never. */
  public static final Feature ODD_COMMIT =
      feature("odd-commit", "a commit that is repeated or skipped")
          .withRule(Rule.COMMIT_REPEATABLE)
          .implying(COMMIT)
          // spotless:off
          .examples(
              direct("a commit again after a batch without data", append(1), BATCH, POLL, Steps.COMMIT, append(2), POLL, COMMIT_AGAIN, READ, DRAIN),
              direct("odd commits", append(1), BATCH, new Commit(CommitStyle.EACH, Spelling.SERIALIZED), append(1), BATCH, append(1), BATCH, append(2), POLL, new Commit(CommitStyle.NEWEST_ONLY, Spelling.LIVE), COMMIT_AGAIN, READ, COMMIT_AGAIN, reread(0, 1), append(1), DRAIN),
              direct("a commit again after a restart", append(1), BATCH, append(1), COMMIT_AND_BATCH, RESTART, POLL, COMMIT_AGAIN, append(1), DRAIN))
          // spotless:on
          // spotless:off
          .phrases(
              steps(POLL, Steps.COMMIT, append(2), POLL, COMMIT_AGAIN, READ),
              steps(append(1), COMMIT_AND_BATCH, RESTART, POLL, COMMIT_AGAIN),
              steps(append(1), BATCH, append(2), POLL, new Commit(CommitStyle.NEWEST_ONLY, Spelling.LIVE), READ))
          // spotless:on
          .shownBy(Committed.class, commit -> commit.style() != CommitStyle.EACH)
          .orUnseen(COMMIT::occursIn)
          .removedBy(history -> history.replacing(Commits::eachOnce))
          .cause("commit() expects to see each offset exactly once.")
          .cure("Make commit() idempotent: act on the offset, not on the number of calls.")
          .build();

  private Commits() {}

  private static List<Step> eachOnce(Step step) {
    if (step instanceof Commit commit) {
      return commit.style() == CommitStyle.AGAIN
          ? steps()
          : steps(new Commit(CommitStyle.EACH, commit.spelling()));
    }
    return steps(step);
  }
}
