package io.sourcetck.internal.execute.query;

import static io.sourcetck.internal.plan.Step.Action.RUN_AVAILABLE_NOW_UNSUPPORTED;

import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.player.Player;
import io.sourcetck.internal.execute.query.PacedQuery.Stage;
import io.sourcetck.internal.execute.spark.LoadedStream;
import io.sourcetck.internal.execute.spark.RowCap;
import io.sourcetck.internal.execute.store.RowReader;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.Read;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.RunOn;
import io.sourcetck.internal.plan.Step.Stop;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.DrainEnd;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.FiniteRunEnded;
import io.sourcetck.internal.trace.Event.FiniteRunStarted;
import io.sourcetck.internal.trace.Event.Limited;
import io.sourcetck.internal.trace.Event.PlannedByQuery;
import io.sourcetck.internal.trace.Event.PolledByQuery;
import io.sourcetck.internal.trace.Event.ReplayDue;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Event.TriggerEnded;
import io.sourcetck.internal.trace.Rows;
import io.sourcetck.internal.trace.Transcript;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Plays a history through a real query, into a sink that is idempotent by batch id. A step that the
 * stand-in makes as a call lets the query go on until it has made that call itself.
 */
public final class QueryPlayer extends Player implements PacedQuery.Hooks {
  /** Bounds a drain behind a tiny limit. */
  private static final int MOST_BATCHES_A_DRAIN = 40;

  private static final int APPENDS_DURING_AVAILABLE_NOW = 2;

  private final RowReader rowReader;
  private final TreeMap<Long, List<Long>> stored = new TreeMap<>();
  private final Whereabouts whereabouts = new Whereabouts(this);
  private @Nullable PacedQuery query;
  private boolean watermark;
  private boolean runsTwice;
  private boolean crashesInNextRun;
  private boolean crashesOncePlanned;
  private boolean subjectIsLogged;
  private long subjectsFirstBatch = Long.MAX_VALUE;
  private boolean batchIsUnfinished;
  private long busyOffset;
  private int queries;
  private int polls;

  /** Above zero while {@code Trigger.AvailableNow} runs: the polls after which it has to end. */
  private int mostPolls;

  public QueryPlayer(RunContext run, Path folder) {
    super(run, folder, 1);
    this.rowReader = new RowReader(run, store);
  }

  @Override
  public void performOnSource(Step step) {
    if (step instanceof Batch batch) {
      pollUnlessBegun();
      read(batch.evaluation());
      if (batch.evaluation() == Evaluation.NOW) {
        finishTrigger();
      }
    } else if (step instanceof Read read) {
      read(read.evaluation());
    } else if (step instanceof Commit) {
      commit();
    } else if (step instanceof Restart restart) {
      if (restart.recovery() == Evaluation.NEVER) {
        leave(Stage.RUN);
      }
      goDown(new Stop(restart.crash(), restart.logsPending()));
      query();
    } else if (step instanceof Limit limit) {
      stop(false, "");
      loader.limit(limit.size());
    } else if (step instanceof RunOn move) {
      moveTo(move.host());
    } else if (step instanceof Action action) {
      perform(action);
    } else {
      throw unknown(step);
    }
  }

  private void perform(Action action) {
    switch (action) {
      case POLL -> poll();
      case EVALUATE -> leave(Stage.PLANNED);
      case DRAIN -> drain();
      case KILL -> kill();
      case CRASH_IN_NEXT_RUN -> crashesInNextRun = true;
      case RUN_AVAILABLE_NOW, RUN_AVAILABLE_NOW_UNSUPPORTED, RUN_ONCE -> runToItsEnd(action);
      case RUN_TWICE_IN_THE_SINK -> runsTwice = true;
      case USE_WATERMARK -> watermark |= queries == 0;
      default -> throw unknown(action);
    }
  }

  /** The running query. A new one first runs the batch that was left unfinished. */
  private PacedQuery query() {
    PacedQuery running = query;
    if (running == null) {
      running = start(null);
      leave(Stage.PLANNED);
    }
    return running;
  }

  private PacedQuery start(@Nullable Action finite) {
    LoadedStream stream = loader.load();
    PacedQuery started =
        whereabouts.start(stream, () -> recordStart(stream), this, watermark, finite);
    query = started;
    started.awaitRest();
    return started;
  }

  private void recordStart(LoadedStream stream) {
    recorder.add(loader.starting(++queries, stream, subjectIsLogged));
    if (batchIsUnfinished) {
      recorder.add(new ReplayDue());
    }
    if (run.discoveries.capabilities().contains(Capability.OWN_LIMIT)) {
      recorder.add(new Limited("its own", false));
    }
  }

  private void moveTo(Host host) {
    stop(false, "");
    whereabouts.moveTo(host);
  }

  private void kill() {
    if (query instanceof RemoteQuery) {
      query = null;
      whereabouts.kill();
    }
    moveTo(Host.THIS_JVM);
  }

  @Override
  public void finish() {
    super.finish();
    whereabouts.finish();
  }

  private boolean waitsAt(Stage stage) {
    return query != null && query.stage() == stage;
  }

  private void leave(Stage stage) {
    if (waitsAt(stage)) {
      query().goOn();
    }
  }

  private void finishTrigger() {
    while (query().stage() != Stage.IDLE) {
      query().goOn();
    }
  }

  private void poll() {
    finishTrigger();
    query().goOn();
  }

  private void pollUnlessBegun() {
    if (!waitsAt(Stage.POLLED) && !waitsAt(Stage.PLANNED)) {
      poll();
    }
  }

  /** Spark commits only once it has logged another batch, so the query's other source gets data. */
  private void commit() {
    if (!waitsAt(Stage.POLLED)) {
      poll();
    }
    busyOffset++;
    recorder.note(Transcript.Mark.TICK);
    leave(Stage.POLLED);
  }

  private void read(Evaluation evaluation) {
    query();
    plan();
    if (evaluation == Evaluation.NOW) {
      leave(Stage.PLANNED);
    }
  }

  /**
   * Polls again until there is a batch, if one is due, so that a late store meets its crash too.
   */
  private void plan() {
    if (waitsAt(Stage.POLLED)) {
      run.waits
          .since(store.visibility.changedNanos())
          .until(
              () -> {
                leave(Stage.IDLE);
                leave(Stage.POLLED);
                return waitsAt(Stage.PLANNED)
                    || recorder.owedRows.owed().isEmpty()
                    || store.excusesErrors();
              });
    }
  }

  private void trigger() {
    pollUnlessBegun();
    finishTrigger();
  }

  private void drain() {
    if (whereabouts.next() == Host.SLOW_CLOCK) {
      moveTo(Host.THIS_JVM); // A source may wait there.
    }
    store.settle();
    store.visibility.await();
    finishTrigger();
    WaitPolicy.Wait wait = run.waits.since(System.nanoTime());
    for (int fruitful = 0; fruitful < MOST_BATCHES_A_DRAIN; ) {
      int before = recorder.owedRows.undeliveredCount();
      int batches = stored.size();
      trigger();
      if (recorder.owedRows.owed().isEmpty()) {
        wait.succeeded();
        trigger(); // A source may yet repeat some records.
        recorder.add(new DrainEnded(DrainEnd.NOTHING_TO_WAIT_FOR));
        return;
      } else if (recorder.owedRows.undeliveredCount() < before) {
        wait.succeeded();
        wait = run.waits.since(System.nanoTime());
        fruitful++;
        continue;
      } else if (stored.size() > batches && fruitful < recorder.skippedPositions()) {
        wait =
            run.waits.since(System.nanoTime()); // A source may take a batch for each page of a gap.
        fruitful++;
        continue;
      }
      store.visibility.missed();
      if (!wait.again()) {
        recorder.add(new DrainEnded(DrainEnd.DEADLINE_PASSED));
        throw new CannotGoOn();
      }
    }
    recorder.add(new DrainEnded(DrainEnd.BUDGET_SPENT));
  }

  private void runToItsEnd(Action finite) {
    store.endTrouble();
    leave(Stage.RUN);
    moveTo(Host.THIS_JVM);
    run.waits.untilVisible(store.visibility.changedNanos());
    recorder.add(
        new FiniteRunStarted(
            finite, run.discoveries.capabilities().contains(Capability.ADMISSION_CONTROL)));
    polls = 0;
    mostPolls =
        finite == Action.RUN_AVAILABLE_NOW
            ? store.ids().size() + (int) recorder.skippedPositions() + MOST_BATCHES_A_DRAIN
            : 0;
    crashesOncePlanned = crashesInNextRun;
    crashesInNextRun = false;
    try {
      start(finite);
      recorder.add(new FiniteRunEnded());
      batchIsUnfinished = false;
      stop(false, "");
    } catch (LiveQuery.StagedCrash crash) {
      end(true, Stage.PLANNED.where);
    } finally {
      mostPolls = 0;
      crashesOncePlanned = false;
    }
  }

  @Override
  public void reached(Stage stage) {
    batchIsUnfinished = stage == Stage.PLANNED || stage == Stage.RUN;
    if (stage == Stage.IDLE) {
      recorder.add(new TriggerEnded());
    } else if (stage == Stage.POLLED) {
      polled();
    } else if (stage == Stage.PLANNED) {
      subjectIsLogged |= busyOffset == 0;
      recorder.add(new PlannedByQuery());
      if (crashesOncePlanned) {
        checkpoint.snapshot();
        throw new LiveQuery.StagedCrash();
      }
    }
  }

  private void polled() {
    store.visibility.polling();
    recorder.add(new PolledByQuery());
    if (mostPolls > 0 && ++polls > mostPolls) {
      throw SourceFailure.neverEnds(mostPolls);
    } else if (mostPolls > 0 && polls <= APPENDS_DURING_AVAILABLE_NOW) {
      store.append(1);
      store.visibility.await();
    }
  }

  @Override
  public long busyOffset() {
    return busyOffset;
  }

  @Override
  public void sink(long batchId, StructType schema, Function<RowCap, List<byte[]>> job) {
    List<byte[]> binary = changesInATask.during(store.rowCap(), job);
    Rows rows = rowReader.read(binary, schema);
    recorder.add(new Delivered(batchId, rows));
    subjectIsLogged |= !rows.prints().isEmpty();
    if (subjectIsLogged) {
      subjectsFirstBatch = Math.min(subjectsFirstBatch, batchId);
    }
    stored.putIfAbsent(batchId, rows.ids());
    if (runsTwice && !rows.prints().isEmpty()) {
      runsTwice = false;
      sink(batchId, schema, job);
    }
  }

  @Override
  public void goDown(Stop step) {
    if (step.logsPending()) {
      plan();
    }
    boolean quietly = query == null || (waitsAt(Stage.IDLE) && !step.crash());
    stop(step.crash(), quietly ? "" : query().stage().where);
  }

  @Override
  public void stop(boolean crash, String where) {
    if (query != null && crash) {
      checkpoint.snapshot();
    }
    end(crash, where);
  }

  private void end(boolean restoreSnapshot, String where) {
    PacedQuery ending = query;
    if (ending != null) {
      query = null;
      recorder.add(new Stopped(restoreSnapshot, where));
      ending.stop();
      if (restoreSnapshot) {
        checkpoint.restore();
      }
    }
  }

  /** Spark commits a batch before it runs the next. */
  @Override
  public List<Long> committedIds() {
    return stored.isEmpty()
        ? List.of()
        : stored.headMap(stored.lastKey()).values().stream()
            .flatMap(List::stream)
            .sorted()
            .toList();
  }

  /** The offset of a batch without rows counts too. */
  @Override
  public boolean hasCommitted() {
    return stored.higherKey(subjectsFirstBatch) != null;
  }
}
