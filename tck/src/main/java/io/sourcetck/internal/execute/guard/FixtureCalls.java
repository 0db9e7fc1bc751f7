package io.sourcetck.internal.execute.guard;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.execute.guard.Stopwatch.Account;
import io.sourcetck.report.Problem.Party;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls of a run's fixtures. Any failure ends the run, and is not held against the
 * source.
 */
public final class FixtureCalls implements AutoCloseable {
  private final GuardedThread thread;
  private final Duration deadline;
  private final Stopwatch stopwatch;

  private final Lock turn;
  private final AtomicInteger underWay = new AtomicInteger();
  private final AtomicReference<@Nullable Runnable> beforeTheNext = new AtomicReference<>();

  /** No two calls are made at once under one lock. */
  public FixtureCalls(Duration deadline, Stopwatch stopwatch, Lock turn) {
    this.turn = turn;
    this.thread =
        new GuardedThread("source-tck fixture", Thread.currentThread().getThreadGroup(), stopwatch);
    this.deadline = deadline;
    this.stopwatch = stopwatch;
  }

  /** Makes a call that must not return null. */
  public <T> T call(String name, Callable<T> work) {
    return stopwatch.charge(Account.FIXTURE, () -> await(name, work));
  }

  public void run(String name, Work work) {
    call(name, work::done);
  }

  /** Begins a call that runs beside the source's. */
  public Pending start(String name, Work work) {
    return new Pending(
        CompletableFuture.runAsync(
            () -> await(name, work::done),
            waiter -> new Thread(waiter, "source-tck write").start()));
  }

  private <T> T await(String name, Callable<T> work) {
    GuardedThread.Watch watch =
        GuardedThread.Watch.within(
            deadline, stack -> problem(name + " " + SourceCalls.overdue(deadline), stack));
    Optional.ofNullable(beforeTheNext.getAndSet(null)).ifPresent(Runnable::run);
    turn.lock();
    underWay.incrementAndGet();
    try {
      return Optional.ofNullable(thread.call(() -> Shutdown.writing(work), watch))
          .orElseThrow(() -> RunProblem.fixture("The fixture's " + name + " returned null."));
    } catch (ExecutionException e) {
      Throwable thrown = requireNonNull(e.getCause());
      if (thrown instanceof RunProblem problem) {
        throw problem;
      }
      throw problem(name + " threw " + Stacks.rootCause(thrown), Stacks.of(thrown));
    } finally {
      underWay.decrementAndGet();
      turn.unlock();
    }
  }

  public boolean isBusy() {
    return underWay.get() > 0;
  }

  /** Does this once, before the next call begins. */
  public void beforeTheNext(Runnable work) {
    beforeTheNext.set(work);
  }

  private static RunProblem problem(String what, String stack) {
    return new RunProblem(Party.FIXTURE, "The fixture's " + what, stack);
  }

  public boolean isHung() {
    return thread.isHung();
  }

  @Override
  public void close() {
    thread.close();
  }

  /** A fixture call with no result. */
  @FunctionalInterface
  public interface Work {
    void run() throws Exception;

    private boolean done() throws Exception {
      run();
      return true;
    }
  }

  /** A call that has begun. */
  public record Pending(CompletableFuture<Void> call) {

    public boolean hasEnded() {
      return call.isDone();
    }

    /** Returns once the call has, or throws its problem. */
    public void await() {
      try {
        call.join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
      }
    }
  }
}
