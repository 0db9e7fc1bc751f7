package io.sourcetck.internal.execute.engine;

import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.spark.SparkVersions;
import io.sourcetck.internal.execute.store.Store;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.CommitStyle;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.trace.Event.FiniteRunEnded;
import io.sourcetck.internal.trace.Event.FiniteRunStarted;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.read.streaming.Offset;

/** Makes the calls of a query that ends by itself, under the trigger that a step names. */
final class FiniteRun {
  private static final int MOST_BATCHES_WITHOUT_ROWS = 40;
  private static final int APPENDS_DURING_THE_RUN = 2;

  private final RunContext run;
  private final Engine engine;
  private final Store store;
  private final Recorder recorder;
  private final boolean crashes;

  /** With {@code crashes}, the query dies once it has logged a new batch. */
  FiniteRun(RunContext run, Engine engine, Store store, Recorder recorder, boolean crashes) {
    this.run = run;
    this.engine = engine;
    this.store = store;
    this.recorder = recorder;
    this.crashes = crashes;
  }

  void perform(Action trigger) {
    store.endTrouble();
    engine.stop(false, "");
    run.waits.untilVisible(store.visibility.changedNanos());
    OffsetLog log = engine.log;
    boolean unfinished =
        log.requested().isBefore(log.lastLogged()) || !recorder.owedRows.unread().isEmpty();
    Evaluation recovery = unfinished ? Evaluation.NOW : Evaluation.NEVER;
    recorder.add(
        new FiniteRunStarted(
            trigger, run.discoveries.capabilities().contains(Capability.ADMISSION_CONTROL)));
    if (trigger == Action.RUN_AVAILABLE_NOW) {
      runSupported(recovery);
    } else if (trigger == Action.RUN_AVAILABLE_NOW_UNSUPPORTED
        && SparkVersions.wrapsForAvailableNow(run.spark)) {
      runWrapped(recovery);
    } else {
      runOneBatch(recovery);
    }
    if (engine.running().isPresent()) {
      recorder.add(new FiniteRunEnded());
      engine.stop(false, "");
    }
  }

  /** Batches under the source's own limit, until the offset stands still. */
  private void runSupported(Evaluation recovery) {
    engine.start(recovery, false, created -> created.driver.prepareForTriggerAvailableNow());
    int most = store.ids().size() + (int) recorder.skippedPositions() + MOST_BATCHES_WITHOUT_ROWS;
    boolean goesOn = true;
    for (int polls = 1; goesOn; polls++) {
      if (polls > most) {
        throw SourceFailure.neverEnds(most);
      }
      boolean moved = engine.poll();
      if (polls <= APPENDS_DURING_THE_RUN) {
        store.append(1);
      }
      goesOn = moved && runBatch();
    }
  }

  /** The wrapper polls before recovery, and gives that one answer to every trigger. */
  private void runWrapped(Evaluation recovery) {
    List<Offset> end = new ArrayList<>();
    Instance wrapped =
        engine.start(recovery, true, created -> created.pollAsTheWrapperDoes().ifPresent(end::add));
    wrapped.reportAsTheWrapperDoes(engine.log);
    if (wrapped.accept(engine.log, end.stream().findFirst(), false)) {
      if (!runBatch()) {
        return;
      }
      wrapped.reportAsTheWrapperDoes(engine.log);
    }
    wrapped.reportProgress(engine.log);
  }

  /** A batch that had not finished is the one batch. */
  private void runOneBatch(Evaluation recovery) {
    engine.start(recovery, true, created -> {});
    if (recovery == Evaluation.NEVER && engine.poll()) {
      runBatch();
    }
  }

  /** Says whether the query lives on. */
  private boolean runBatch() {
    if (crashes) {
      engine.commit(CommitStyle.EACH, Spelling.LIVE, false);
      engine.batches.readNext(engine.instance(), Evaluation.NEVER);
      engine.stop(true, "before the batch has run");
    } else {
      engine.commitAndReadNext(Evaluation.NOW);
    }
    return !crashes;
  }
}
