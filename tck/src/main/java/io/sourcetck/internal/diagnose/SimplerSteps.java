package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.plan.Step.Begin;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.CommitStyle;
import io.sourcetck.internal.plan.Step.CrashAtWrite;
import io.sourcetck.internal.plan.Step.Disturb;
import io.sourcetck.internal.plan.Step.EndTransaction;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Read;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.SkipPositions;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.plan.Step.StartAt;
import io.sourcetck.internal.plan.Step.Stop;
import java.util.List;
import java.util.stream.IntStream;

/** The plainer forms of a step, each with one peculiarity fewer. */
final class SimplerSteps {
  private static final Evaluation NOW = Evaluation.NOW;
  private static final Spelling LIVE = Spelling.LIVE;

  private SimplerSteps() {}

  static List<Step> of(Step step) {
    return candidates(step).stream().filter(other -> !other.equals(step)).toList();
  }

  private static List<Step> candidates(Step step) {
    if (step instanceof Read) {
      return List.of(new Read(NOW));
    } else if (step instanceof Batch batch) {
      return List.of(new Batch(false, batch.evaluation()), new Batch(batch.commit(), NOW));
    } else if (step instanceof Commit commit) {
      return List.of(
          new Commit(CommitStyle.EACH, commit.spelling()), new Commit(commit.style(), LIVE));
    } else if (step instanceof Restart restart) {
      return List.of(
          new Restart(false, restart.logsPending(), restart.recovery()),
          new Restart(restart.crash(), false, restart.recovery()),
          new Restart(restart.crash(), restart.logsPending(), NOW));
    } else if (step instanceof Stop stop) {
      return List.of(new Stop(false, stop.logsPending()), new Stop(stop.crash(), false));
    } else if (step instanceof Begin begin) {
      return List.of(new Append(begin.count()), new Begin(1));
    } else if (step instanceof EndTransaction end) {
      return List.of(
          new EndTransaction(false, end.commits()), new EndTransaction(end.newest(), true));
    } else if (step == Action.UPDATE_OLDEST) {
      return List.of(Action.UPDATE_NEWEST);
    } else if (step == Action.DELETE_OLDEST) {
      return List.of(Action.DELETE_NEWEST);
    } else if (step instanceof StartAt start) {
      return List.of(new StartAt(0), new StartAt(Math.min(1, start.skipped())));
    } else if (step instanceof SkipPositions gap) {
      return List.of(new SkipPositions(1), new SkipPositions((gap.count() + 1) / 2));
    } else if (step instanceof Disturb disturb && disturb.nth() > 1) {
      return List.of(
          new Disturb(disturb.trouble(), 1), new Disturb(disturb.trouble(), disturb.nth() - 1));
    } else if (step instanceof CrashAtWrite crash) {
      return IntStream.range(1, crash.write()).<Step>mapToObj(CrashAtWrite::new).toList();
    } else if (step instanceof Reread read) {
      return List.of(
          new Reread(read.back(), read.span(), read.start(), read.end(), NOW),
          new Reread(
              read.back(), read.span(), plainer(read.start()), read.end(), read.evaluation()),
          new Reread(
              read.back(), read.span(), read.start(), plainer(read.end()), read.evaluation()),
          new Reread(0, read.span(), read.start(), read.end(), read.evaluation()),
          new Reread(
              read.back(), Math.min(1, read.span()), read.start(), read.end(), read.evaluation()));
    }
    return List.of();
  }

  private static Spelling plainer(Spelling spelling) {
    return spelling == LIVE || spelling == Spelling.SERIALIZED ? LIVE : Spelling.SERIALIZED;
  }
}
