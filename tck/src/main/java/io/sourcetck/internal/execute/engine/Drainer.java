package io.sourcetck.internal.execute.engine;

import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.execute.player.Player;
import io.sourcetck.internal.execute.store.Store;
import io.sourcetck.internal.plan.Step.CommitStyle;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.trace.Event.DrainEnd;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.WaitRanOut;
import io.sourcetck.internal.trace.PolledOffset;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;

/** Polls and reads until appended records have arrived, for sources that throttle or lag. */
final class Drainer {
  /** Bounds a drain behind a tiny limit. A read costs five polls. */
  private static final int BUDGET_IN_POLLS = 400;

  private static final int POLLS_PER_READ = 5;
  private static final int LONGEST_STRIDE = 32;
  private static final int EMPTY_BATCHES_WITHOUT_WAITING = 40;
  private static final int EXTRA_RECORDS = 2;

  private final Engine engine;
  private final Store store;
  private final Recorder recorder;
  private final WaitPolicy waits;
  private boolean stalledBefore;

  Drainer(Engine engine, Store store, Recorder recorder, WaitPolicy waits) {
    this.engine = engine;
    this.store = store;
    this.recorder = recorder;
    this.waits = waits;
  }

  /** Polls, and waits for a new offset if one is due. It waits in vain only once in a history. */
  void poll() {
    if (engine.poll() || !newOffsetIsDue() || stalledBefore) {
      return;
    }
    WaitPolicy.Wait wait =
        store.isReadOnly() ? waits.hopingSince(dueSince()) : waits.since(dueSince());
    store.visibility.missed();
    while (wait.again()) {
      if (engine.poll()) {
        wait.succeeded();
        return;
      }
      store.visibility.missed();
      commitAsSparkWouldHave(wait);
    }
    stalledBefore = true;
    recorder.add(new WaitRanOut());
    if (store.isReadOnly()) {
      waits.giveUpOnFeed();
    }
  }

  private boolean newOffsetIsDue() {
    PolledOffset newest = engine.log.newest();
    boolean grown =
        store.isReadOnly()
            ? store.lastId() > newest.lastId()
            : !recorder.owedRows.awaited().isEmpty()
                && recorder.owedRows.awaited().last() > newest.lastId();
    return grown && newest.equals(engine.log.requested()) && !store.excusesErrors();
  }

  /** A source may hold back while too much is uncommitted, which in Spark is one batch at most. */
  private void commitAsSparkWouldHave(WaitPolicy.Wait wait) {
    if (wait.hasDraggedOn() && engine.log.dueForCommit().size() > 1) {
      engine.commit(CommitStyle.EACH, Spelling.LIVE, true);
    }
  }

  private long dueSince() {
    long changed = store.visibility.changedNanos();
    return changed - engine.startedNanos() > 0 ? changed : engine.startedNanos();
  }

  void drain() {
    store.settle();
    store.visibility.await();
    engine.batches.evaluateHeld();
    engine.readNext(Evaluation.NOW);
    engine.batches.readUnseen(engine.instance());
    if (store.isReadOnly()) {
      poll();
      engine.readNext(Evaluation.NOW);
      return;
    }
    WaitPolicy.Wait wait = waits.since(dueSince());
    int cost = 0;
    int emptyBatches = 0;
    long gapsLeft = recorder.skippedPositions();
    boolean hasMoved = false;
    while (cost < BUDGET_IN_POLLS) {
      int before = recorder.owedRows.undeliveredCount();
      int polls = advance(Math.min(LONGEST_STRIDE, 1 + cost / 16));
      if (owed().isEmpty()) {
        wait.succeeded();
        settle(polls > 0);
        return;
      } else if (recorder.owedRows.undeliveredCount() < before) {
        wait.succeeded();
        wait = waits.since(System.nanoTime());
        cost += polls + POLLS_PER_READ;
        continue;
      } else if (polls > 0 && gapsLeft > 0) {
        gapsLeft -= polls; // A source may take a poll for each page of a gap.
        wait = waits.since(System.nanoTime());
        cost += polls + POLLS_PER_READ;
        continue;
      }
      store.visibility.missed();
      if (polls > 0 && !hasMoved) {
        hasMoved = true;
        wait.succeeded(); // Later waits, however brief, must let the offset move too.
      }
      if (polls == 0 || ++emptyBatches > EMPTY_BATCHES_WITHOUT_WAITING || !waits.lag().isZero()) {
        if (!wait.again()) {
          giveUp();
        }
        commitAsSparkWouldHave(wait);
      } else {
        wait.missed();
      }
    }
    recorder.add(new DrainEnded(DrainEnd.BUDGET_SPENT));
  }

  /** Polls up to this many times while the offset moves, reads it all, and counts the moves. */
  private int advance(int stride) {
    int moves = 0;
    while (moves < stride && engine.poll()) {
      moves++;
    }
    engine.readNext(Evaluation.NOW);
    return moves;
  }

  /** Goes on a little after the last record, since a source may yet repeat some. */
  private void settle(boolean stillMoving) {
    if (stillMoving && advance(1) > 0) {
      advance(1);
    }
    recorder.add(new DrainEnded(DrainEnd.NOTHING_TO_WAIT_FOR));
  }

  /** Appends a little more, because what comes of that tells where the missing records went. */
  private void giveUp() {
    recorder.add(new DrainEnded(DrainEnd.DEADLINE_PASSED));
    engine.batches.stopLookingBack();
    List<Long> extra = store.append(EXTRA_RECORDS);
    waits
        .briefly(System.nanoTime())
        .until(
            () -> {
              advance(1);
              return Collections.disjoint(extra, owed());
            });

    throw new Player.CannotGoOn();
  }

  private SortedSet<Long> owed() {
    return recorder.owedRows.owed();
  }
}
