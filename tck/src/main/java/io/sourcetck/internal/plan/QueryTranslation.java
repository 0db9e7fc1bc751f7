package io.sourcetck.internal.plan;

import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.SERIALIZE_OFFSETS;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.COMMIT_AGAIN;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.PLAN;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.join;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Read;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.Stop;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Retells a history for the other mode, so that the source gets about the same calls. */
public final class QueryTranslation {
  private QueryTranslation() {}

  /**
   * A history of the stand-in does not say whether a batch had run when its query died, so both are
   * worth trying. One more goes on to a restart, which is when a bad offset in the log does its
   * harm.
   */
  public static List<History> inRealQueries(History history) {
    List<Step> steps =
        history.steps().stream().flatMap(step -> asSparkWould(step).stream()).toList();
    List<Step> crashing = dyingBeforeEachRun(steps);
    History whole = new History(history.name(), Mode.REAL_QUERY, steps).drained();
    History dying = whole.withSteps(crashing).drained();
    // If its first data is not in batch 0, a restart asks a source for that batch twice in a row.
    return Stream.of(
            dying,
            whole,
            whole.withSteps(join(whole.steps(), steps(RESTART, append(1), DRAIN))),
            dying.openingWith(steps(COMMIT, BATCH)),
            // The store learns of a commit only once the batch that brought it has run.
            whole.replacing(step -> step.equals(COMMIT) ? steps(COMMIT, READ) : steps(step)))
        .distinct()
        .toList();
  }

  /** Real queries with the history's set-up that restart in a batch, and after one. */
  public static List<History> plainRestarts(History history) {
    return Stream.of(steps(POLL, GO_DOWN), steps(POLL, READ, RESTART))
        .map(
            end ->
                join(
                    history.setUp(),
                    steps(append(2), BATCH, append(2)),
                    end,
                    steps(append(1), DRAIN)))
        .map(steps -> new History(history.name(), Mode.REAL_QUERY, steps))
        .toList();
  }

  /** Spark asks for a range again only after a restart. */
  private static List<Step> asSparkWould(Step step) {
    if (step instanceof Reread read) {
      return read.span() == 0 ? steps(COMMIT, GO_DOWN) : steps(GO_DOWN);
    } else if (!Steps.evaluating(step, fate -> runsTwice(fate) ? Evaluation.NOW : fate)
        .equals(step)) {
      return join(
          steps(Step.Action.RUN_TWICE_IN_THE_SINK),
          asSparkWould(Steps.evaluating(step, any -> Evaluation.NOW)));
    } else if (step instanceof Batch batch) {
      return steps(POLL, batch.evaluation() == Evaluation.LATE ? PLAN : READ);
    } else if (step instanceof Read) {
      return steps(step.equals(PLAN) ? PLAN : READ);
    }
    return steps(step instanceof Commit ? COMMIT : step == SERIALIZE_OFFSETS ? GO_DOWN : step);
  }

  private static boolean runsTwice(Evaluation fate) {
    return fate == Evaluation.TWICE || fate == Evaluation.TOGETHER || fate == Evaluation.PARTLY;
  }

  /** The last batch before each restart is logged, and then the query dies. */
  private static List<Step> dyingBeforeEachRun(List<Step> steps) {
    List<Step> retold = new ArrayList<>();
    int lastRead = -1;
    for (Step step : steps) {
      if ((step instanceof Restart || step instanceof Stop) && lastRead >= 0) {
        retold.set(lastRead, PLAN);
        lastRead = -1;
      }
      retold.addAll(step == DRAIN ? steps(POLL, READ) : steps(step));
      lastRead = step == DRAIN || step.equals(READ) ? retold.size() - 1 : lastRead;
    }
    return retold;
  }

  /** The stand-in has to be told of the commits and the reads that a real query makes by itself. */
  public static History inTheStandIn(History history) {
    if (history.mode() == Mode.STAND_IN) {
      return history;
    }
    // Spark commits an offset again after a batch in which only another source had data.
    List<Step> commit =
        history.steps().contains(COMMIT) ? steps(COMMIT_AGAIN, COMMIT) : steps(COMMIT);
    List<Step> calls = new ArrayList<>();
    boolean polled = false;
    for (Step step : history.changing(QueryTranslation::inOneJvm).steps()) {
      boolean triggers = step instanceof Batch || step == DRAIN || step.equals(COMMIT);
      boolean logs =
          step instanceof Read
              || step == POLL
              || (step instanceof Stop stop && stop.logsPending())
              || (step instanceof Restart restart && restart.logsPending());
      if (triggers || (logs && polled)) {
        calls.addAll(polled ? commit : join(steps(POLL), commit));
      }
      if (step == POLL && polled) {
        calls.add(READ);
      }
      if (!step.equals(COMMIT)) {
        calls.add(step instanceof Batch batch ? new Read(batch.evaluation()) : step);
      }
      boolean stops = step instanceof Stop || step instanceof Restart;
      polled = step == POLL || (polled && !(triggers || logs || stops));
    }
    return new History(history.name(), Mode.STAND_IN, false, calls);
  }

  private static Step inOneJvm(Step step) {
    return step instanceof Step.RunOn || step == Step.Action.KILL ? Steps.STOP : step;
  }
}
