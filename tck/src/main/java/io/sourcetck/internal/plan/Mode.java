package io.sourcetck.internal.plan;

import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.AppendConcurrently;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.CrashAtWrite;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Interrupt;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.RunOn;
import java.util.List;

/** Who calls the source. Both play the same steps, as far as they can. */
public enum Mode {
  /** The kit, in the place of Spark's engine. It sees every call and every offset. */
  STAND_IN {
    @Override
    public boolean plays(Step step) {
      return !List.of(Action.USE_WATERMARK, Action.RUN_TWICE_IN_THE_SINK, Action.KILL)
              .contains(step)
          && !(step instanceof RunOn);
    }
  },

  /** Spark's own engine. The kit can hold it between its calls, and sees what reaches the sink. */
  REAL_QUERY {
    @Override
    public boolean plays(Step step) {
      boolean runsOnce =
          Steps.evaluating(step, fate -> fate == Evaluation.LATE ? fate : Evaluation.NOW)
              .equals(step);
      return runsOnce
          && !(step instanceof Reread)
          && (!(step instanceof Commit) || step.equals(Steps.COMMIT))
          && !BEYOND_SPARKS_CHOICE.contains(step)
          && !isBeyondOneQuery(step);
    }
  };

  private static final List<Step> BEYOND_SPARKS_CHOICE =
      List.of(Action.SERIALIZE_OFFSETS, Action.PROBE_STORE, new Limit(LimitSize.ALL_AVAILABLE));

  public abstract boolean plays(Step step);

  /** Whether a trace holds the source's own calls, with their offsets. */
  public boolean showsCalls() {
    return this == STAND_IN;
  }

  /** Whether the kit cannot make one real query do the step, nor anything like it. */
  public static boolean isBeyondOneQuery(Step step) {
    return step instanceof Interrupt
        || step instanceof CrashAtWrite
        || step instanceof AppendConcurrently
        || List.of(
                Action.MOVE_TO_ANOTHER_NODE,
                Action.RUN_NEIGHBOUR,
                Action.RUN_SECOND_QUERY,
                Action.STOP_AND_THEN_COMMIT,
                Action.SELECT_METADATA_COLUMNS,
                Action.USE_OTHER_FILE_SYSTEM,
                Action.USE_SESSION_FILE_SYSTEM)
            .contains(step);
  }
}
