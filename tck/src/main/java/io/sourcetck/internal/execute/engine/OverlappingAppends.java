package io.sourcetck.internal.execute.engine;

import io.sourcetck.internal.execute.store.Store;
import io.sourcetck.internal.plan.Step.Evaluation;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Keeps the source polling and reading while the fixture appends. */
final class OverlappingAppends {
  private static final int APPENDS_PER_READ_OVERLAP = 4;

  /** Past this many, the polls during one slow append are spaced out. */
  private static final int POLLS_BACK_TO_BACK = 40;

  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  /** Its multiples spread evenly over the unit interval, however many there are. */
  private static final double GOLDEN_RATIO = 0.6180339887;

  private final Engine engine;
  private final Store store;
  private long pollNanos;
  private long readNanos;

  OverlappingAppends(Engine engine, Store store) {
    this.engine = engine;
    this.store = store;
  }

  /** Each append begins at another point of a call, going by how long the last such call took. */
  void perform(int appends) {
    store.endTrouble();
    engine.readNext(Evaluation.NOW);
    for (int turn = 1; turn <= appends; turn++) {
      boolean duringRead = turn % APPENDS_PER_READ_OVERLAP == 0;
      if (duringRead) {
        store.append(2);
      }
      poll();
      if (!duringRead) {
        read();
      }
      long delay = (long) ((turn * GOLDEN_RATIO % 1) * (duringRead ? readNanos : pollNanos));
      store.appendDuring(1 + turn % 3, delay, this::runUntil);
    }
  }

  /** Like Spark, it reads each new offset at once. */
  private void runUntil(BooleanSupplier appendHasEnded) {
    read();
    int polls = 0;
    do {
      if (++polls > POLLS_BACK_TO_BACK) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
      poll();
      read();
    } while (!appendHasEnded.getAsBoolean());
  }

  private void poll() {
    long began = System.nanoTime();
    engine.poll();
    pollNanos = System.nanoTime() - began;
  }

  private void read() {
    if (engine.log.requested().isBefore(engine.log.nextEnd())) {
      long began = System.nanoTime();
      engine.readNext(Evaluation.NOW);
      readNanos = System.nanoTime() - began;
    }
  }
}
