package io.sourcetck.internal.execute.node;

import io.sourcetck.internal.execute.guard.SourceCalls;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.guard.Stopwatch;
import io.sourcetck.internal.execute.spark.Driver;
import io.sourcetck.internal.execute.spark.Driver.Frame;
import io.sourcetck.internal.execute.spark.LoadedStream;
import io.sourcetck.internal.execute.spark.QueryThread;
import io.sourcetck.internal.execute.spark.RowCap;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.Shape;
import io.sourcetck.internal.trace.Failure;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.jspecify.annotations.Nullable;

/**
 * Asks the second JVM to read ranges of a log, as a restarted query would.
 *
 * @param metadataPath a copy of the source's metadata
 * @param freshMetadataPath an unused path for a source that starts from nothing, which shows
 *     whether that JVM sees the store; null if that is known
 * @param ranges what to read; the first is the last logged batch
 * @param batchId the id of that batch
 */
public record Replay(
    RemoteStream stream,
    UUID queryId,
    String metadataPath,
    @Nullable String freshMetadataPath,
    List<Bounds> ranges,
    long batchId,
    RowCap cap)
    implements NodeCall<Replay.Reply> {
  /** A throttled source may take a few batches to reach its first row. */
  private static final int BATCHES_TO_SEE_DATA = 5;

  /** Two offsets as JSON. A null start is None. */
  public record Bounds(@Nullable String start, String end) implements Serializable {}

  /** Rows in Spark's binary format, for the first JVM's fixture to identify. */
  public record Batch(Shape shape, List<byte[]> rows) implements Serializable {}

  /**
   * Why a fresh source sees no data.
   *
   * @param inItsTasks whether it got as far as running a batch
   */
  public record Blindness(String why, boolean inItsTasks) implements Serializable {}

  /**
   * What the second JVM read.
   *
   * @param batches one for each range, up to a failure
   */
  public record Reply(List<Batch> batches, @Nullable Failure failure, @Nullable Blindness blindness)
      implements Serializable {}

  /** The replay comes first, since a fresh source could warm the very caches that it must lack. */
  @Override
  public Reply answerOn(Node node) {
    List<Batch> batches = new ArrayList<>();
    Optional<Failure> failure =
        withSource(node, stream, metadataPath, driver -> replay(driver, batches));
    Optional<Blindness> blind = Optional.empty();
    if (freshMetadataPath != null && batches.stream().allMatch(batch -> batch.rows().isEmpty())) {
      blind = blindness(node, stream, freshMetadataPath);
      if (blind.isPresent() && stream.move() != null) {
        // A source that only the zone keeps from its rows does see the store, and is to be judged.
        blind = blindness(node, stream.inTheFirstZone(), freshMetadataPath + "-again/0");
      }
    }
    return new Reply(batches, failure.orElse(null), blind.orElse(null));
  }

  private Optional<Blindness> blindness(Node node, RemoteStream loaded, String freshPath) {
    AtomicBoolean ranTasks = new AtomicBoolean();
    AtomicBoolean sawData = new AtomicBoolean();
    Optional<Failure> failure =
        withSource(node, loaded, freshPath, driver -> sawData.set(seesData(driver, ranTasks)));
    return Optional.of(
            new Blindness(failure.map(Failure::message).orElse("it reads no rows"), ranTasks.get()))
        .filter(any -> !sawData.get());
  }

  private void replay(Driver driver, List<Batch> batches) {
    driver.defaultLimit();
    driver.resume(ranges.get(0).end());
    for (Bounds range : ranges) {
      Frame frame =
          driver.request(
              range.start() == null ? null : driver.restore(range.start()),
              driver.restore(range.end()),
              batchId);
      batches.add(new Batch(frame.shape(), frame.run(cap)));
    }
  }

  private boolean seesData(Driver driver, AtomicBoolean ranTasks) {
    ReadLimit limit = driver.defaultLimit().orElse(ReadLimit.allAvailable());
    Offset start = null;
    for (int batch = 0; batch < BATCHES_TO_SEE_DATA; batch++) {
      Offset end = driver.poll(start, limit).orElse(start);
      if (end != null) {
        Frame frame = driver.request(start, end, batch);
        ranTasks.set(true);
        if (!frame.run(cap).isEmpty()) {
          return true;
        }
      }
      start = end;
    }
    return false;
  }

  private Optional<Failure> withSource(
      Node node, RemoteStream remote, String path, Consumer<Driver> work) {
    try (SourceCalls calls = new SourceCalls(node.callDeadline(), new Stopwatch())) {
      LoadedStream loaded = remote.loadOn(node, calls);
      SparkSession session = loaded.session();
      calls.run(
          Call.CREATE,
          "preparing the query thread",
          () -> new QueryThread(session).enter(session, queryId));
      Driver driver = loaded.open(new Driver.Context(session, calls, fact -> {}), path);
      driver.showTo(node.reach());
      work.accept(driver);
      driver.stop();
      return Optional.empty();
    } catch (SourceFailure e) {
      return Optional.of(e.failure()).filter(failure -> failure.call() != Call.STOP);
    }
  }
}
