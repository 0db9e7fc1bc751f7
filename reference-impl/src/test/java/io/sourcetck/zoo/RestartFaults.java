package io.sourcetck.zoo;

import static io.sourcetck.zoo.Feature.BARE;
import static io.sourcetck.zoo.Feature.DURABLE;
import static io.sourcetck.zoo.Feature.SECOND_JVM;
import static io.sourcetck.zoo.Feature.SHARED_STORE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;

/** Sources that forget, at a restart, something that they need. */
final class RestartFaults {
  private RestartFaults() {}

  /** Throttles itself by counting on from the last offset that it gave. */
  abstract static class Cursor extends ZooSource {
    long issued;

    @Override
    long head() {
      issued += (super.head() - issued + 1) / 2;
      return issued;
    }
  }

  @Breaks(rule = "offset-monotonic", says = Says.WENT_BACK, cause = Because.CURSOR_LOST)
  @Slow
  static class CursorIsNeverRestored extends Cursor {}

  @Breaks(rule = "offset-monotonic", says = Says.WENT_BACK, steps = 10, cause = Because.CURSOR_LOST)
  @Slow
  static class CursorIsNotRestoredFromEqualOffsets extends Cursor {
    private boolean recovered;

    /** A poll that comes before any recovery call does not throttle, and so is right. */
    @Override
    long head() {
      issued = recovered || load("has run").isEmpty() ? issued : store.end();
      return super.head();
    }

    @Override
    List<Long> ids(long from, long to) {
      recovered = true;
      save("has run", 1);
      if (from == to) {
        return List.of();
      }
      issued = Math.max(issued, to);
      return super.ids(from, to);
    }
  }

  @Breaks(
      rule = "batch-after-restart",
      says = Says.LOST,
      proof = Says.NEVER_ARRIVE,
      cause = Because.TAKES_RECORDS_AWAY)
  @Slow
  static class RecordsMoveIntoADriverBuffer extends ZooSource {
    private final List<Long> buffer = new ArrayList<>();

    @Override
    long head() {
      buffer.addAll(super.ids(store.counter("taken").getAndSet(store.end()), store.end()));
      return buffer.size();
    }

    @Override
    List<Long> ids(long from, long to) {
      return buffer.stream().limit(to).skip(from).toList();
    }
  }

  @Breaks(
      rule = "batch-after-restart",
      says = Says.LOST,
      proof = Says.NEVER_ARRIVE,
      cause = Because.STATE_OF_ONE_INSTANCE)
  static class ServesOnlyWhatThisInstancePolled extends ZooSource {
    private long polled;

    @Override
    long head() {
      polled = super.head();
      return polled;
    }

    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from, Math.min(to, polled));
    }
  }

  @With(BARE)
  @Breaks(
      rule = "batch-after-restart",
      says = "not connected",
      cause = Because.THROWS_IN_ITS_OWN_CODE)
  @Slow
  static class ConnectsInItsFirstPoll extends ZooSource {
    private boolean connected;

    @Override
    long head() {
      connected = true;
      return super.head();
    }

    @Override
    List<Long> ids(long from, long to) {
      check(connected || from == to, "not connected");
      return super.ids(from, to);
    }
  }

  @Breaks(rule = "batch-after-restart", says = Says.LOST, cause = Because.STATE_OF_ONE_INSTANCE)
  @Slow
  static class ForgetsOnlyTheFirstBatch extends ZooSource {
    private boolean polled;

    @Override
    long head() {
      polled = true;
      return super.head();
    }

    @Override
    long startOf(Option<Offset> start) {
      return start.isEmpty() && !polled ? store.end() : super.startOf(start);
    }
  }

  /** Survives a clean restart, but not a crash. */
  @Breaks(rule = "batch-after-restart", says = Says.LOST, cause = Because.STATE_OF_ONE_INSTANCE)
  @Slow
  static class SavesItsIndexInStop extends ServesOnlyWhatThisInstancePolled {
    @Override
    void started() {
      super.polled = load("index").orElse(0L);
    }

    @Override
    public void stop() {
      save("index", super.polled);
    }
  }

  @Breaks(rule = "batch-after-restart", says = "locked", cause = Because.THROWS_IN_ITS_OWN_CODE)
  @Slow
  static class CrashLeavesALockFile extends ZooSource {
    @Override
    void started() {
      check(load("lock").orElse(0L) == 0, "the metadata is locked");
      save("lock", 1);
    }

    @Override
    public void stop() {
      save("lock", 0);
    }
  }

  @Breaks(rule = "batch-after-restart", says = Says.CHANGED, cause = Because.STATE_OF_ONE_INSTANCE)
  @Slow
  static class InstanceIdInEveryRow extends ZooSource {
    private final String instance = UUID.randomUUID().toString();

    @Override
    Dataset<Row> frame(List<Long> ids) {
      String payload = instance;
      return frame(SCHEMA, ids, id -> new Object[] {id, UTF8String.fromString(payload)});
    }
  }

  /** Also the source of {@link RowsInStaticField}. */
  @With({DURABLE, SECOND_JVM})
  @Breaks(rule = "batch-on-another-node", says = Says.LOST, cause = Because.STATE_OF_ONE_JVM)
  @Slow
  static class TasksReadAStaticField extends ZooSource {
    private static final Map<String, List<Long>> FETCHED = new ConcurrentHashMap<>();

    @Override
    long head() {
      List<Long> fetched = idsOf(store.all());
      FETCHED.put(store.path, fetched);
      return fetched.size();
    }

    @Override
    Dataset<Row> batch(long from, long to) {
      return inTask(
          there ->
              FETCHED.getOrDefault(there.path, List.of()).stream().limit(to).skip(from).iterator());
    }
  }

  @With({DURABLE, SECOND_JVM})
  @Breaks(rule = "batch-on-another-node", says = Says.CHANGED, cause = Because.STATE_OF_ONE_JVM)
  @Slow
  static class ProcessIdInEveryRow extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      return frame(
          SCHEMA,
          ids,
          id -> new Object[] {id, UTF8String.fromString("" + ProcessHandle.current().pid())});
    }
  }

  @With({SHARED_STORE, SECOND_JVM})
  @Breaks(rule = "batch-on-another-node", says = Says.LOST, cause = Because.STATE_OF_ONE_JVM)
  @Slow
  static class SharedStoreLivesInOneJvm extends ZooSource {}

  /** It takes the batch id from the job's description, which only a real query sets. */
  @Breaks(rule = "query-exactly-once", says = Says.NEVER_ARRIVE + "|" + Says.LOST)
  @Sampled
  static class SkipsABatchIdThatItHasServed extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      return inTask(
          there -> {
            String query = TaskContext.get().getLocalProperty("sql.streaming.queryId");
            String job = TaskContext.get().getLocalProperty("spark.job.description");
            int batch = job == null ? -1 : job.indexOf("batch = ");
            boolean served =
                batch >= 0 && there.counter(query + job.substring(batch)).getAndIncrement() > 0;
            return served ? Collections.emptyIterator() : ids.iterator();
          });
    }
  }

  /** The fixture's idOf() throws on such a row. */
  @Breaks(
      rule = "batch-after-restart",
      says = "no whole record: \\[null,null]",
      proof = "no whole record")
  @Slow
  static class ReplayGivesRowsOfNulls extends ZooSource {
    private boolean hasPolled;

    @Override
    StructType declaredSchema() {
      return SCHEMA.asNullable();
    }

    @Override
    long head() {
      hasPolled = true;
      return super.head();
    }

    @Override
    Dataset<Row> frame(List<Long> ids) {
      return frame(declaredSchema(), ids, hasPolled ? Specimen::columns : id -> new Object[2]);
    }
  }
}
