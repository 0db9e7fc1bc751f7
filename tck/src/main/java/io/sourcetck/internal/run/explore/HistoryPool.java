package io.sourcetck.internal.run.explore;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.execute.HistoryExecutor;
import io.sourcetck.internal.execute.context.GaveWay;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plays histories ahead of the one thread that asks for them, each on a thread with its own
 * executor.
 */
final class HistoryPool implements AutoCloseable {
  private static final long LOOK_UP_MILLIS = 100;

  private final BlockingDeque<Job> waiting = new LinkedBlockingDeque<>();
  private final ReentrantReadWriteLock playing = new ReentrantReadWriteLock(true);
  private final List<CompletableFuture<Void>> threads = new ArrayList<>();
  private final AtomicInteger alive;
  private final boolean givesWay;
  private volatile boolean closed;

  private volatile boolean mustGiveWay;

  /**
   * @param givesWay whether the histories in progress are given up, and begun again later, when
   *     another is to play alone; on a late store their waits are not worth waiting for
   */
  HistoryPool(int width, boolean givesWay, Function<BooleanSupplier, HistoryExecutor> newExecutor) {
    this.givesWay = givesWay;
    alive = new AtomicInteger(width);
    for (int i = 0; i < width; i++) {
      threads.add(
          CompletableFuture.runAsync(
              () -> work(newExecutor), work -> new Thread(work, "source-tck pool").start()));
    }
  }

  /** Puts the history last in line. */
  Job submit(History history, Function<HistoryExecutor, Optional<Trace>> play) {
    Job job = new Job(history, play, new CompletableFuture<>());
    waiting.addLast(job);
    return job;
  }

  /** Moves those that have not begun to the front, in this order. */
  void hurry(List<Job> jobs) {
    for (int i = jobs.size() - 1; i >= 0; i--) {
      if (waiting.remove(jobs.get(i))) {
        waiting.addFirst(jobs.get(i));
      }
    }
  }

  /** Nobody will ask for it. If it is in progress, it ends at its next step. */
  void drop(Job job) {
    waiting.remove(job);
    job.result().complete(Optional.empty());
  }

  /**
   * A thread that throws gives up. The judging thread meets the same problem when it plays alone.
   */
  private void work(Function<BooleanSupplier, HistoryExecutor> newExecutor) {
    AtomicReference<@Nullable Job> current = new AtomicReference<>();
    try (HistoryExecutor executor =
        newExecutor.apply(
            () -> mustGiveWay || closed || requireNonNull(current.get()).result().isDone())) {
      while (!closed) {
        Job job = waiting.poll(LOOK_UP_MILLIS, TimeUnit.MILLISECONDS);
        if (job != null) {
          current.set(job);
          play(job, executor);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      alive.decrementAndGet();
    }
  }

  private void play(Job job, HistoryExecutor executor) {
    boolean comesAgain = false;
    playing.readLock().lock();
    try {
      long began = System.nanoTime();
      job.result().complete(job.play().apply(executor).map(trace -> Played.since(began, trace)));
    } catch (GaveWay forNow) {
      comesAgain = !job.result().isDone() && waiting.offerFirst(job);
    } finally {
      playing.readLock().unlock();
      if (!comesAgain) {
        job.result().complete(Optional.empty());
      }
    }
  }

  /** Waits for the history, and does the other work now and then. Empty if it was not played. */
  Optional<Played> await(Job job, Runnable meanwhile) {
    hurry(List.of(job));
    while (job.result().isDone() || alive.get() > 0) {
      try {
        meanwhile.run();
        return job.result().get(LOOK_UP_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        // The next round looks again.

      } catch (InterruptedException e) {
        throw RunProblem.interrupted();
      } catch (ExecutionException e) {
        throw new IllegalStateException(e);
      }
    }
    return Optional.empty();
  }

  boolean waitsForThisThread() {
    return playing.isWriteLockedByCurrentThread();
  }

  /** Does the work while the pool plays nothing. */
  <T> T alone(Supplier<T> work) {
    mustGiveWay = givesWay;
    playing.writeLock().lock();
    try {
      mustGiveWay = false;
      return work.get();
    } finally {
      playing.writeLock().unlock();
    }
  }

  /** Drops all histories, and waits for the steps in progress. */
  @Override
  public void close() {
    closed = true;
    threads.forEach(thread -> thread.exceptionally(thrown -> null).join());
  }

  /** One play of one history. */
  record Job(
      History history,
      Function<HistoryExecutor, Optional<Trace>> play,
      CompletableFuture<Optional<Played>> result) {}
}
