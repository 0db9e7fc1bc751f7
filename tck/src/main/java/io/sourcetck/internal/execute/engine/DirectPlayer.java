package io.sourcetck.internal.execute.engine;

import static io.sourcetck.internal.plan.Step.Action.RUN_AVAILABLE_NOW_UNSUPPORTED;

import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.player.Player;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.AppendConcurrently;
import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.CrashAtWrite;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Interrupt;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Step.Read;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.Stop;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Failure;
import io.sourcetck.internal.trace.Range;
import java.nio.file.Path;
import java.util.List;

/** Plays a history with the kit in the place of Spark's engine. */
public final class DirectPlayer extends Player {
  final Engine engine;

  private final Path folder;
  private final Drainer drainer;
  private final Bystanders bystanders;
  private boolean crashesInNextRun;

  public DirectPlayer(RunContext run, Path folder, boolean looksBack) {
    this(run, folder, 1);
    if (!looksBack) {
      engine.batches.stopLookingBack();
    }
  }

  DirectPlayer(RunContext run, Path folder, long firstId) {
    super(run, folder, firstId);
    this.folder = folder;
    this.engine = new Engine(run, store, loader, recorder, checkpoint, changesInATask);
    this.drainer = new Drainer(engine, store, recorder, run.waits);
    this.bystanders = new Bystanders(this, folder);
  }

  @Override
  public void performOnSource(Step step) {
    if (!run.isAtLeastOnce()) {
      call(step);
    } else if (!(step instanceof Reread || step == Action.SERIALIZE_OFFSETS)) {
      // Such a source serves each range once, so every frame has to run.
      call(Steps.evaluating(step, fate -> fate == Evaluation.PARTLY ? fate : Evaluation.NOW));
    }
  }

  private void call(Step step) {
    if (step instanceof Batch batch) {
      drainer.poll();
      if (batch.commit()) {
        engine.commitAndReadNext(batch.evaluation());
      } else {
        engine.readNext(batch.evaluation());
      }
    } else if (step instanceof Read read) {
      engine.readNext(read.evaluation());
    } else if (step instanceof Reread reread) {
      engine.batches.reread(engine.instance(), reread);
    } else if (step instanceof Commit commit) {
      engine.commit(commit.style(), commit.spelling(), false);
    } else if (step instanceof Restart restart) {
      goDown(new Stop(restart.crash(), restart.logsPending()));
      engine.start(restart.recovery());
    } else if (step instanceof Limit limit) {
      engine.stop(false, "");
      engine.ignoreLimit(limit.size() == LimitSize.ALL_AVAILABLE);
      loader.limit(limit.size());
    } else if (step instanceof AppendConcurrently overlapping) {
      new OverlappingAppends(engine, store).perform(overlapping.appends());
    } else if (step instanceof Interrupt interrupt) {
      stopDuring(Call.valueOf(interrupt.call().name()));
    } else if (step instanceof CrashAtWrite crash) {
      engine.mishaps.crashAt(crash.write());
    } else if (step instanceof Action action) {
      perform(action);
    } else {
      throw unknown(step);
    }
  }

  private void perform(Action action) {
    switch (action) {
      case POLL -> drainer.poll();
      case DRAIN -> drainer.drain();
      case EVALUATE -> engine.batches.evaluateHeld();
      case SERIALIZE_OFFSETS -> engine.serializeOffsets();
      case USE_OTHER_FILE_SYSTEM -> engine.mishaps.useOtherFileSystem(false);
      case USE_SESSION_FILE_SYSTEM -> engine.mishaps.useOtherFileSystem(true);
      case RUN_NEIGHBOUR -> bystanders.runNeighbour();
      case RUN_SECOND_QUERY -> bystanders.runSecondQuery();
      case CRASH_IN_NEXT_RUN -> crashesInNextRun = true;
      case STOP_AND_THEN_COMMIT -> {
        if (run.discoveries.capabilities().contains(Capability.LATE_COMMITS)) {
          engine.stopAndThenCommit();
        } else {
          engine.stop(false, ""); // A replay on a Spark that makes no such call.
        }
      }
      case SELECT_METADATA_COLUMNS -> loader.selectMetadataColumns();

      case RUN_AVAILABLE_NOW, RUN_AVAILABLE_NOW_UNSUPPORTED, RUN_ONCE -> {
        FiniteRun finite = new FiniteRun(run, engine, store, recorder, crashesInNextRun);
        crashesInNextRun = false;
        finite.perform(action);
      }
      case PROBE_STORE -> {
        engine.stop(false, "");
        bystanders.probeStore();
        throw new CannotGoOn();
      }
      case MOVE_TO_ANOTHER_NODE -> {
        store.settle();
        engine.stop(true, "");
        new RemoteReplay(this, engine.log, folder).perform(engine.batches.count() + 1);
        throw new CannotGoOn();
      }
      default -> throw unknown(action);
    }
  }

  /** One trigger, which {@code query.stop()} cuts into. */
  private void stopDuring(Call call) {
    engine.instance();
    engine.mishaps.interrupt(call);
    try {
      if (call == Call.POLL) {
        engine.poll();
      } else {
        drainer.poll();
      }
      engine.commitAndReadNext(Evaluation.NOW);
    } finally {
      engine.mishaps.interrupt(null);
    }
    engine.stop(false, "");
  }

  @Override
  public void goDown(Stop step) {
    if (step.logsPending()) {
      engine.log.logNext();
    }
    engine.stop(step.crash(), "");
  }

  @Override
  public boolean recordFailure(Failure failure) {
    Range range = engine.batches.takeFailedRange();
    boolean goesOn = recordFailure(failure, range);
    if (failure.hung()) {
      engine.stopCountingResources();
    } else if (!goesOn && range != null && !store.excusesErrors() && !isPython()) {
      try {
        engine.batches.lookBack(engine.instance(), range.start(), range.end());
      } catch (SourceFailure | CannotGoOn sameFaultAgain) {
        engine.batches.takeFailedRange();
      }
    }
    return goesOn;
  }

  /** Any exception ends a Python source's runner, so there is nothing left to ask. */
  private boolean isPython() {
    return run.discoveries.capabilities().contains(Capability.PYTHON);
  }

  @Override
  public void stop(boolean crash, String where) {
    engine.stop(crash, where);
  }

  @Override
  public List<Long> committedIds() {
    return recorder.owedRows.idsUpTo(engine.log.committed());
  }

  @Override
  public boolean hasCommitted() {
    return !engine.log.committed().isNone();
  }

  @Override
  public void finish() {
    super.finish();
    bystanders.finish();
    engine.mishaps.lookAtMetadata();
  }

  @Override
  public void close() {
    try {
      bystanders.close();
    } finally {
      engine.mishaps.close();
      super.close();
    }
  }
}
