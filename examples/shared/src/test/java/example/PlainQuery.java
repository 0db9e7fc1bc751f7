package example;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;

/**
 * A query on one checkpoint that uses no part of the kit. Its sink keeps one result for each batch
 * id, as an exactly-once sink does.
 */
final class PlainQuery {
  private static final String SINK_IS_DOWN = "The sink is down";

  private final Path checkpoint;
  private final Supplier<Dataset<Row>> stream;
  private final Map<Long, List<Row>> sink = new ConcurrentHashMap<>();

  private String scheme = "";

  PlainQuery(Path folder, Supplier<Dataset<Row>> stream) {
    this.checkpoint = folder.resolve("checkpoint");
    this.stream = stream;
  }

  /** Puts the checkpoint on a file system that only the session knows. */
  PlainQuery onTheFileSystemOf(SparkSession spark) {
    SessionFileSystem.defineIn(spark);
    scheme = "session://";
    return this;
  }

  /** Starts, reads all there is, and stops. */
  void catchUp() throws Exception {
    finish(start());
  }

  /** The same, with a sink that is down: the query fails once it has logged a batch. */
  void crashInTheNextBatch() {
    assertThatThrownBy(() -> finish(startWithoutASink())).hasStackTraceContaining(SINK_IS_DOWN);
  }

  private StreamingQuery startWithoutASink() throws Exception {
    return start(
        Trigger.ProcessingTime(0),
        (batch, id) -> {
          throw new IllegalStateException(SINK_IS_DOWN);
        });
  }

  /** Runs under {@code Trigger.AvailableNow}, and does this as well in each batch. */
  void runAvailableNow(Step inEachBatch) throws Exception {
    start(
            Trigger.AvailableNow(),
            (batch, id) -> {
              inEachBatch.take(id);
              store(batch, id);
            })
        .awaitTermination();
  }

  /** What else happens while a batch runs. */
  interface Step {
    void take(long batchId) throws Exception;
  }

  StreamingQuery start() throws Exception {
    return start(Trigger.ProcessingTime(0), this::store);
  }

  /** Starts, and takes the step as soon as the sink has that batch. */
  StreamingQuery startAndAfterBatch(long batchId, Step step) throws Exception {
    return start(
        Trigger.ProcessingTime(0),
        (batch, id) -> {
          store(batch, id);
          if (id == batchId) {
            step.take(id);
          }
        });
  }

  /** Lets a running query read all there is, and stops it. */
  static void finish(StreamingQuery query) throws Exception {
    try {
      // The first call may be answered by a poll that began before the last write.
      query.processAllAvailable();
      query.processAllAvailable();
    } finally {
      query.stop();
    }
  }

  private StreamingQuery start(Trigger trigger, VoidFunction2<Dataset<Row>, Long> write)
      throws Exception {
    return stream
        .get()
        .writeStream()
        .option("checkpointLocation", scheme + checkpoint)
        .trigger(trigger)
        .foreachBatch(write)
        .start();
  }

  private void store(Dataset<Row> batch, long id) {
    sink.put(id, batch.collectAsList());
  }

  /** The folder in which the source keeps its own files. */
  Path metadata() {
    return checkpoint.resolve("sources").resolve("0");
  }

  /** What the sink holds in one column, by batch. */
  List<Object> delivered(String column) {
    return new TreeMap<>(sink)
        .values().stream().flatMap(List::stream).map(row -> row.<Object>getAs(column)).toList();
  }
}
