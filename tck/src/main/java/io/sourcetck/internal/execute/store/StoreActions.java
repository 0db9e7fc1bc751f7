package io.sourcetck.internal.execute.store;

import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.guard.BlockedCalls;
import io.sourcetck.internal.execute.guard.FixtureCalls;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Stopped;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What an ability has at hand to play its steps on one store. */
public final class StoreActions {
  public final Store store;
  public final StreamLoader loader;
  public final Recorder recorder;
  public final FixtureCalls calls;
  public final BlockedCalls blockedCalls;
  private final Progress progress;

  /** How far Spark is done with the store. */
  public interface Progress {
    /** The records that the source has been told it may drop. */
    List<Long> committedIds();

    boolean hasCommitted();

    void stop(boolean crash, String where);
  }

  public StoreActions(
      RunContext run, Store store, StreamLoader loader, Recorder recorder, Progress progress) {
    this.store = store;
    this.loader = loader;
    this.recorder = recorder;
    this.calls = run.fixtureCalls;
    this.blockedCalls = run.blockedCalls;
    this.progress = progress;
  }

  /** Makes a change, once the outage and the transactions have ended, and records it. */
  public void make(Event change, String method, FixtureCalls.Work work) {
    store.settle();
    calls.run(method, work);
    happened(change);
  }

  /** The same for a change that the fixture may decline. Says whether it was made. */
  public boolean offer(Event change, String method, Callable<Boolean> work) {
    store.settle();
    boolean made = calls.call(method, work);
    if (made) {
      happened(change);
    }
    return made;
  }

  public void happened(Event change) {
    recorder.add(change);
    store.reorganised();
  }

  /**
   * The options of a start may name each partition, so they hold only for those that the first poll
   * finds.
   */
  public void partitionsChanged() {
    if (!recorder.hasPolled() && loader.renewStart()) {
      progress.stop(false, Stopped.FOR_A_NEW_START.where());
    }
  }

  public boolean hasCommitted() {
    return progress.hasCommitted();
  }

  /** The oldest records, as far as the stream will never need them again. */
  public List<Long> doneWith() {
    List<Long> committed =
        progress.committedIds().stream()
            .filter(store::isCommitted)
            .takeWhile(id -> !recorder.owedRows.mayBeDueAgain(id))
            .toList();
    Stream<Long> beforeTheStart =
        recorder.owedRows.leftOut().stream()
            .filter(id -> !committed.isEmpty() && !store.writesOverlapped())
            .filter(store::isCommitted);
    return Stream.concat(beforeTheStart, committed.stream()).toList();
  }
}
