package io.sourcetck.internal.drive;

import io.sourcetck.internal.history.Step.CommitStyle;
import io.sourcetck.internal.history.Step.Evaluation;
import io.sourcetck.internal.history.Step.Spelling;
import io.sourcetck.internal.trace.Event.Drained;
import io.sourcetck.internal.trace.Event.Loss;
import io.sourcetck.internal.trace.Mark;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;

/** Polls and reads until appended records have arrived, for sources that throttle or lag. */
final class Drainer {
  /** Bounds a drain behind a tiny limit, which is then left unjudged. A read costs five polls. */
  private static final int BUDGET_IN_POLLS = 400;

  private static final int POLLS_PER_READ = 5;
  private static final int LONGEST_STRIDE = 32;
  private static final int EMPTY_BATCHES_WITHOUT_WAITING = 40;
  private static final int EXTRA_RECORDS = 2;

  private final Engine engine;
  private final Store store;
  private final Recorder recorder;
  private final Patience patience;
  private boolean stalledBefore;

  Drainer(Engine engine, Store store, Recorder recorder, Patience patience) {
    this.engine = engine;
    this.store = store;
    this.recorder = recorder;
    this.patience = patience;
  }

  /** Polls, and waits for a new offset if one is due. A stall is for the next drain to judge. */
  void poll() {
    if (engine.poll() || !newOffsetIsDue() || stalledBefore) {
      return;
    }
    Patience.Wait wait = patience.since(dueSince());
    while (wait.again()) {
      if (engine.poll()) {
        wait.succeeded();
        return;
      }
      commitAsSparkWouldHave(wait);
    }
    stalledBefore = true;
    if (store.isReadOnly()) {
      patience.giveUpOnFeed();
    }
  }

  private boolean newOffsetIsDue() {
    Mark newest = engine.log.newest();
    return store.ledger.lastId() > Math.max(newest.lastId(), store.ledger.optionalUpTo())
        && newest.equals(engine.log.requested())
        && !store.excusesErrors();
  }

  /** A source may hold back while too much is uncommitted, which in Spark is one batch at most. */
  private void commitAsSparkWouldHave(Patience.Wait wait) {
    if (wait.hasDraggedOn() && engine.log.dueForCommit().size() > 1) {
      engine.commit(CommitStyle.EACH, Spelling.LIVE, true);
    }
  }

  private long dueSince() {
    long changed = store.changedNanos();
    return changed - engine.startedNanos() > 0 ? changed : engine.startedNanos();
  }

  void drain() {
    store.endOutage();
    engine.readNext(Evaluation.NOW);
    engine.batches.readUnseen(engine.instance());
    if (store.isReadOnly()) {
      poll();
      engine.readNext(Evaluation.NOW);
      return;
    }
    Patience.Wait wait = patience.since(dueSince());
    int cost = 0;
    int emptyBatches = 0;
    while (cost < BUDGET_IN_POLLS) {
      int before = store.ledger.undeliveredCount();
      int polls = advance(Math.min(LONGEST_STRIDE, 1 + cost / 16));
      if (owed().isEmpty()) {
        wait.succeeded();
        settle(polls > 0);
        return;
      } else if (store.ledger.undeliveredCount() < before) {
        wait.succeeded();
        wait = patience.since(System.nanoTime());
        cost += polls + POLLS_PER_READ;
      } else if (polls == 0 || ++emptyBatches > EMPTY_BATCHES_WITHOUT_WAITING) {
        if (!wait.again()) {
          giveUp();
        }
        commitAsSparkWouldHave(wait);
      }
    }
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
    recorder.add(new Drained(List.of(), Loss.NONE));
  }

  /** Appends a little more, because what comes of that tells where the missing records went. */
  private void giveUp() {
    List<Long> missing = List.copyOf(owed());
    boolean firstIsMissing = missing.get(0).equals(store.ids().iterator().next());
    Mark stalledAt = engine.log.newest();
    engine.batches.stopLookingBack();
    List<Long> extra = store.append(EXTRA_RECORDS);
    patience
        .briefly(System.nanoTime())
        .until(
            () -> {
              advance(1);
              return Collections.disjoint(extra, owed());
            });
    Loss loss = Loss.ELSEWHERE;
    if (stalledAt.equals(engine.log.newest()) || !owed().containsAll(missing)) {
      loss = Loss.OFFSET_BEHIND;
    } else if (firstIsMissing && Collections.disjoint(extra, owed())) {
      loss = Loss.FIRST_BATCH;
    }
    recorder.add(new Drained(missing, loss));
    throw new Player.CannotGoOn();
  }

  private SortedSet<Long> owed() {
    return store.ledger.owedBeyond(engine.log.requested());
  }
}
