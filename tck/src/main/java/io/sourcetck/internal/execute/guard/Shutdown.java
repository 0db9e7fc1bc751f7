package io.sourcetck.internal.execute.guard;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;

/** Lets a run clean up when its JVM is told to end, as it is by SIGTERM and by Ctrl-C. */
public final class Shutdown {
  private static final long SECONDS_TO_UNWIND = 4;
  private static final long MILLIS_FOR_CUT_OFF_CALLS = 500;
  private static final long SECONDS_TO_REMOVE_STORES = 5;
  private static final Set<Path> FOLDERS = ConcurrentHashMap.newKeySet();

  /** Each may write for as long as it holds the read lock. */
  private static final ReadWriteLock FIXTURE_CALLS = new ReentrantReadWriteLock();

  private static volatile Runnable storesRemoval = () -> {};

  private static volatile CountDownLatch runEnded = new CountDownLatch(0);

  private static volatile boolean begun;

  private Shutdown() {}

  /** Does the work, which a shutdown interrupts and then waits for. */
  public static <T> T awaiting(Supplier<T> work) {
    Thread worker = Thread.currentThread();
    Thread hook =
        new Thread(
            () -> {
              begun = true;
              Heap.makeRoom();
              worker.interrupt();
              cleanUp();
            },
            "source-tck shutdown");
    runEnded = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      return work.get();
    } finally {
      if (Heap.ranOut()) {
        // The run had no memory to clean up with.
        Heap.makeRoom();
        deleteFolders();
      }
      runEnded.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException inProgress) {
        begun = true;
      }
    }
  }

  /** Makes a call that may write to a store or a folder, so that the clean-up comes after it. */
  static <T> T writing(Callable<T> call) throws Exception {
    FIXTURE_CALLS.readLock().lock();
    try {
      return call.call();
    } finally {
      FIXTURE_CALLS.readLock().unlock();
    }
  }

  /** Gives the run and its cut-off calls a moment to end, and removes what they have left. */
  public static void cleanUp() {
    long end = System.nanoTime() + SECONDS.toNanos(SECONDS_TO_UNWIND);
    try {
      if (runEnded.await(SECONDS_TO_UNWIND, SECONDS) && !FOLDERS.isEmpty()) {
        Thread.sleep(MILLIS_FOR_CUT_OFF_CALLS);
        if (FIXTURE_CALLS.writeLock().tryLock(end - System.nanoTime(), NANOSECONDS)) {
          FIXTURE_CALLS.writeLock().unlock();
        }
      }
      // A store that does not answer must not keep the JVM alive.
      Thread remover = new Thread(storesRemoval, "source-tck removal");
      remover.setDaemon(true);
      remover.start();
      SECONDS.timedJoin(remover, SECONDS_TO_REMOVE_STORES);
      deleteFolders();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** From now on, a removal is left to {@link #cleanUp}, since a cut-off call may still write. */
  public static boolean hasBegun() {
    return begun;
  }

  /** Why a JVM that ends during a run gives no verdict. */
  public static String explanation() {
    return "No verdict: "
        + (Heap.ranOut()
            ? Heap.problem(null).message()
            : "the JVM was told to end during the run.");
  }

  /** Spark stops under the source's feet, so nothing that follows may count. */
  public static void requireNotBegun() {
    if (begun) {
      throw new CancellationException(explanation());
    }
  }

  public static void deleteAtTheLatest(Path folder) {
    FOLDERS.add(folder);
  }

  /** Every thread that cleans up runs this, before it deletes the folders. */
  public static void removeStoresWith(Runnable removal) {
    storesRemoval = removal;
  }

  public static void delete(Path folder) {
    if (!begun) {
      FileUtils.deleteQuietly(folder.toFile());
      FOLDERS.remove(folder);
    }
  }

  private static void deleteFolders() {
    FOLDERS.forEach(folder -> FileUtils.deleteQuietly(folder.toFile()));
  }
}
