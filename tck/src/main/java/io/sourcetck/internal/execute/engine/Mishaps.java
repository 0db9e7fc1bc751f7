package io.sourcetck.internal.execute.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sourcetck.internal.execute.context.Checkpoint;
import io.sourcetck.internal.execute.context.Folders;
import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.guard.SourceCalls;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.spark.SparkVersions;
import io.sourcetck.internal.execute.spark.WatchedFileSystem;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.InterruptNoticed;
import io.sourcetck.internal.trace.Event.Interrupted;
import io.sourcetck.internal.trace.Event.Measured;
import io.sourcetck.internal.trace.Event.MetadataFound;
import io.sourcetck.internal.trace.Event.MetadataLeftBehind;
import io.sourcetck.internal.trace.Event.MetadataWritten;
import io.sourcetck.internal.trace.Event.OtherFileSystemUsed;
import io.sourcetck.internal.trace.Fact;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Trouble inside a call: an interrupt, or the death of the process at a write to its metadata. */
final class Mishaps implements SourceCalls.Around, WatchedFileSystem.Watcher, AutoCloseable {
  private static final String CLEAN =
      "one that Spark takes for a clean stop: an InterruptedException, an InterruptedIOException or a ClosedByInterruptException, bare or inside an UncheckedIOException, an ExecutionException or a SparkException";

  private final Recorder recorder;
  private final boolean hasCatalogueThree;
  private final Checkpoint checkpoint;
  private volatile @Nullable Call toInterrupt;
  private volatile boolean dead;
  private @Nullable String watchedPath;
  private boolean beganEmpty;
  private int writes;
  private int fatalWrite;

  Mishaps(Recorder recorder, Checkpoint checkpoint, boolean hasCatalogueThree) {
    this.hasCatalogueThree = hasCatalogueThree;
    this.recorder = recorder;
    this.checkpoint = checkpoint;
  }

  /** The next such call is interrupted; null for none. */
  void interrupt(@Nullable Call call) {
    toInterrupt = call;
  }

  void useOtherFileSystem(boolean ofTheSession) {
    if (watchedPath == null) {
      beganEmpty = !Folders.holdsFiles(sources());
      watchedPath =
          WatchedFileSystem.watch(sources(), this, ofTheSession)
              + "/"
              + checkpoint.metadataFolder().getFileName();
      recorder.add(new OtherFileSystemUsed(ofTheSession));
    }
  }

  /** A source with a name has its folder beside the numbered one. */
  private Path sources() {
    return requireNonNull(checkpoint.metadataFolder().getParent());
  }

  synchronized void crashAt(int write) {
    useOtherFileSystem(false);
    fatalWrite = write;
  }

  /** The path for a new instance, which lives in a new process if the last one died. */
  String metadataPathForNewInstance() {
    dead = false;
    leaveLocalFilesBehind();
    return watchedPath == null ? checkpoint.metadataPath() : watchedPath;
  }

  /**
   * Where the checkpoint is not on the local disk, the next node finds only what went to its file
   * system.
   */
  private synchronized void leaveLocalFilesBehind() {
    if (hasCatalogueThree && beganEmpty && writes == 0 && Folders.holdsFiles(sources())) {
      FileUtils.deleteQuietly(sources().toFile());
      recorder.add(new MetadataLeftBehind());
    }
  }

  /** Records whether there is metadata, which may have got there past the file system. */
  void lookAtMetadata() {
    if (watchedPath != null && Folders.holdsFiles(sources())) {
      recorder.add(new MetadataFound());
    }
  }

  @Override
  public synchronized boolean diesAt(String point) {
    boolean fatal = ++writes == fatalWrite;
    dead |= fatal;
    recorder.add(new MetadataWritten(point, fatal));
    return fatal;
  }

  @Override
  public boolean isDead() {
    return dead;
  }

  @Override
  public <T extends @Nullable Object> T call(Call call, Callable<T> work) throws Exception {
    T result = call == toInterrupt ? interrupted(call, work) : work.call();
    if (dead && call != Call.STOP) {
      throw new SourceFailure(call, "the process is gone, whatever the call made of that");
    }
    return result;
  }

  /**
   * Whatever the call returns is logged and run, also if the flag is still set. Spark ends the
   * query only at its next wait, and a batch without partitions is finished before there is one.
   */
  private <T extends @Nullable Object> T interrupted(Call call, Callable<T> work) throws Exception {
    toInterrupt = null;
    boolean mayFailAnyway = recorder.excuses.mayFail(call, null);
    recorder.add(new Interrupted(call));
    Thread.currentThread().interrupt();
    T result;
    try {
      result = work.call();
    } catch (Exception e) {
      boolean ofTheInterrupt = !Thread.interrupted() || speaksOfAnInterrupt(e);
      noticed(ofTheInterrupt && !mayFailAnyway && !SparkVersions.isCleanStop(e) ? tell(e) : CLEAN);
      throw e;
    }
    if (!Thread.interrupted()) {
      noticed(CLEAN);
    }
    return result;
  }

  private void noticed(String outcome) {
    recorder.add(new InterruptNoticed());
    if (hasCatalogueThree) {
      recorder.add(
          new Measured(Fact.CLEAN_STOP, "the exception of the interrupted call", CLEAN, outcome));
    }
  }

  /** A call may well throw for a reason of its own, which histories without an interrupt judge. */
  private static boolean speaksOfAnInterrupt(Exception thrown) {
    return ExceptionUtils.getThrowableList(thrown).stream()
        .map(cause -> cause.getClass().getSimpleName() + " " + cause.getMessage())
        .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains("interrupt"));
  }

  private static String tell(Exception thrown) {
    return ExceptionUtils.getThrowableList(thrown).stream()
            .map(cause -> cause.getClass().getName())
            .collect(joining(" around "))
        + Stream.of(thrown.getStackTrace()).limit(1).map(at -> " from " + at).collect(joining());
  }

  @Override
  public void close() {
    WatchedFileSystem.forget(sources());
  }
}
