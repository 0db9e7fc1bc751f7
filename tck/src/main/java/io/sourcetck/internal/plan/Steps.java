package io.sourcetck.internal.plan;

import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.plan.Step.Begin;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.CommitStyle;
import io.sourcetck.internal.plan.Step.EndTransaction;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Read;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.RunOn;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.plan.Step.Stop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Short names for the steps that scenarios are written in. */
public final class Steps {
  public static final Step BATCH = batch(Evaluation.NOW);
  public static final Step COMMIT_AND_BATCH = new Batch(true, Evaluation.NOW);
  public static final Step READ = new Read(Evaluation.NOW);

  /** Plans the batch, and leaves it to {@code EVALUATE} to run it. */
  public static final Step PLAN = new Read(Evaluation.LATE);

  public static final Step COMMIT = new Commit(CommitStyle.EACH, Spelling.LIVE);
  public static final Step COMMIT_AGAIN = new Commit(CommitStyle.AGAIN, Spelling.LIVE);

  /** A clean stop after which the last batch does not run again. */
  public static final Step RESTART = new Restart(false, false, Evaluation.NEVER);

  public static final Step RESTART_AND_REPLAY = new Restart(false, false, Evaluation.NOW);
  public static final Step CRASH = new Restart(true, true, Evaluation.NOW);
  public static final Step CRASH_BEFORE_LOG = new Restart(true, false, Evaluation.NEVER);
  public static final Step STOP = new Stop(false, false);

  /** A crash after which the query stays down, with what was polled in the log. */
  public static final Step GO_DOWN = new Stop(true, true);

  /** The steps that run a query until it ends by itself. */
  public static final List<Step> RUNS_TO_ITS_END =
      List.of(Action.RUN_AVAILABLE_NOW, Action.RUN_AVAILABLE_NOW_UNSUPPORTED, Action.RUN_ONCE);

  public static final List<Step> UPDATES = List.of(Action.UPDATE_NEWEST, Action.UPDATE_OLDEST);
  public static final List<Step> DELETES = List.of(Action.DELETE_NEWEST, Action.DELETE_OLDEST);
  public static final List<Step> SCHEMA_CHANGES =
      List.of(Action.ADD_COLUMN, Action.DROP_COLUMN, Action.RENAME_COLUMN, Action.WIDEN_TYPE);

  public static final Step COMMIT_OLDEST = new EndTransaction(false, true);
  public static final Step COMMIT_NEWEST = new EndTransaction(true, true);
  public static final Step ROLL_BACK_OLDEST = new EndTransaction(false, false);
  public static final Step ROLL_BACK_NEWEST = new EndTransaction(true, false);

  /** Brings a real query back from another JVM. */
  public static final Step COME_BACK = new RunOn(Host.THIS_JVM);

  private Steps() {}

  public static Step append(int count) {
    return new Append(count);
  }

  public static Step begin(int count) {
    return new Begin(count);
  }

  public static Step batch(Evaluation evaluation) {
    return new Batch(false, evaluation);
  }

  public static Step reread(int back, int span) {
    return reread(back, span, Spelling.LIVE, Spelling.LIVE);
  }

  public static Step reread(int back, int span, Spelling start, Spelling end) {
    return new Reread(back, span, start, end, Evaluation.NOW);
  }

  public static List<Step> steps(Step... steps) {
    return List.of(steps);
  }

  public static List<Step> times(int count, Step... steps) {
    return Collections.nCopies(count, List.of(steps)).stream().flatMap(List::stream).toList();
  }

  /** The parts, one after the other. */
  @SafeVarargs
  public static List<Step> join(List<Step>... parts) {
    List<Step> joined = new ArrayList<>();
    for (List<Step> part : parts) {
      joined.addAll(part);
    }
    return List.copyOf(joined);
  }

  /** Each step as a phrase of its own. */
  public static List<List<Step>> each(Step... steps) {
    return Stream.of(steps).map(List::of).toList();
  }

  /** The step, with the fate of its frame changed, if it requests one. */
  public static Step evaluating(Step step, UnaryOperator<Evaluation> change) {
    if (step instanceof Batch batch) {
      return new Batch(batch.commit(), change.apply(batch.evaluation()));
    } else if (step instanceof Read read) {
      return new Read(change.apply(read.evaluation()));
    } else if (step instanceof Reread read) {
      return new Reread(
          read.back(), read.span(), read.start(), read.end(), change.apply(read.evaluation()));
    }
    return step;
  }

  /** The step, with the form of its offsets changed, if it chooses one. */
  public static Step spelling(Step step, UnaryOperator<Spelling> change) {
    if (step instanceof Commit commit) {
      return new Commit(commit.style(), change.apply(commit.spelling()));
    } else if (step instanceof Reread read) {
      return new Reread(
          read.back(),
          read.span(),
          change.apply(read.start()),
          change.apply(read.end()),
          read.evaluation());
    }
    return step;
  }

  public static History direct(String name, Step... steps) {
    return new History(name, Mode.STAND_IN, List.of(steps));
  }

  public static History direct(String name, List<List<Step>> parts) {
    return new History(name, Mode.STAND_IN, parts.stream().flatMap(List::stream).toList());
  }

  public static History query(String name, Step... steps) {
    return new History(name, Mode.REAL_QUERY, List.of(steps));
  }
}
