package io.sourcetck.internal.execute.guard;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.execute.guard.Stopwatch.Account;
import io.sourcetck.internal.trace.Call;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Makes the calls of one source instance, on one thread, and turns their failures into data. */
public final class SourceCalls implements AutoCloseable {
  private static final long LAST_CALL_MILLIS = 200;

  final SourceCode code = new SourceCode();
  final Duration deadline;
  final BlockedCalls blocked;
  final Hangs hangs;

  private final ThreadGroup group = new ThreadGroup("source-tck instance");
  private final GuardedThread thread;
  private final Stopwatch stopwatch;
  private @Nullable Around around;
  private volatile boolean givenUp;

  public SourceCalls(Duration deadline, Stopwatch stopwatch) {
    this(deadline, stopwatch, new BlockedCalls(deadline), new Hangs());
  }

  public SourceCalls(Duration deadline, Stopwatch stopwatch, BlockedCalls blocked, Hangs hangs) {
    this.blocked = blocked;
    this.hangs = hangs;
    this.deadline = deadline;
    this.stopwatch = stopwatch;
    this.thread = new GuardedThread("source-tck query thread", group, stopwatch);
  }

  /** Lets something happen to each later call, on the thread that makes it. */
  public void surroundWith(Around surrounding) {
    around = surrounding;
  }

  /** Names a class of the source, by which its code is recognised in a slow call's stacks. */
  public void belongTo(Class<?> sourceClass) {
    code.add(sourceClass);
    ConnectorClasses.add(sourceClass);
  }

  /** Starts the deadline of a call that the source gets on one of Spark's own threads. */
  public HangWatch watch(Call call, String name) {
    return new HangWatch(call, name, this);
  }

  /** How the kit words a hang. */
  static String overdue(Duration deadline) {
    return "did not return within "
        + deadline.toMillis() / 1000.0
        + " s (Settings.withCallDeadline)";
  }

  /** Makes a call that must not return null. */
  public <T> T call(Call call, String name, Callable<T> work) {
    return callOptional(call, name, work)
        .orElseThrow(() -> new SourceFailure(call, name + " returned null"));
  }

  public void run(Call call, String name, Runnable work) {
    callOptional(call, name, Executors.callable(work));
  }

  /** Makes a call for which null is an answer. */
  public <T> Optional<T> callOptional(
      Call call, String name, Callable<? extends @Nullable T> work) {
    if (isHung()) {
      tidyUp(work);
      return Optional.empty();
    } else if (call != Call.STOP && call != Call.QUERY) {
      stopwatch.requireTimeLeft();
    }
    return stopwatch.charge(
        Account.SOURCE,
        () -> {
          try {
            Around surrounding = around;
            Callable<? extends @Nullable T> whole =
                surrounding == null ? work : () -> surrounding.call(call, work);
            long began = System.nanoTime();
            Optional<T> answer = Optional.ofNullable(thread.call(whole, watch(call, name)));
            hangs.returned(call, System.nanoTime() - began);
            return answer;
          } catch (ExecutionException e) {
            throw Blame.of(call, name, requireNonNull(e.getCause()));
          }
        });
  }

  /** The stop after a hang is not judged. It only gets a chance to free locks and processes. */
  private void tidyUp(Callable<?> stop) {
    Thread last = new Thread(group, new FutureTask<>(stop), "source-tck last call");
    last.setDaemon(true);
    last.start();
    StuckThreads.gaveUp(last);
    try {
      last.join(LAST_CALL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void giveUp(@Nullable Thread caller) {
    givenUp = true;
    StuckThreads.gaveUp(caller);
  }

  boolean isHung() {
    return givenUp || thread.isHung();
  }

  /** Holds every thread that these calls started. */
  public ThreadGroup threads() {
    return group;
  }

  @Override
  public void close() {
    thread.close();
  }

  /** What surrounds a call. */
  public interface Around {
    <T extends @Nullable Object> T call(Call call, Callable<T> work) throws Exception;
  }
}
