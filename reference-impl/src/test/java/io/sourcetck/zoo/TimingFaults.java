package io.sourcetck.zoo;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.streaming.Offset;

/** Faults that show only if the store changes at one point of a query's life. */
final class TimingFaults {
  private TimingFaults() {}

  @With(Feature.OUTAGES)
  @Breaks(rule = "outage-is-exact-or-fails", says = Says.EXTRA, cause = Because.OUTAGE_REPEATS)
  @Slow
  static class V2PlansFromZeroInAnOutage extends ZooStream {
    @Override
    List<Long> ids(long from, long to) {
      return idsOf(store.surviving(store.failing ? 0 : from, to));
    }

    /** So an outage that covers the tasks too hides the fault. */
    @Override
    public PartitionReaderFactory createReaderFactory() {
      return split -> {
        Store.at(((Split) split).path).reach();
        return new Reader((Split) split);
      };
    }
  }

  @With(Feature.OUTAGES)
  @Breaks(rule = "outage-is-exact-or-fails", says = Says.LOST, cause = Because.OUTAGE_SKIPS)
  @Slow
  static class OutageInATaskLooksLikeTheEnd extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      return inTask(
          there -> {
            there.reach();
            return ids.stream().takeWhile(id -> !there.failing).iterator();
          });
    }
  }

  @With(Feature.OUTAGES)
  @Breaks(
      rule = "outage-is-exact-or-fails",
      says = Says.LOST,
      steps = 9,
      cause = Because.OUTAGE_SKIPS)
  @Slow
  static class CommitInAnOutageGivesUpAllThatIsPending extends CommitFaults.Purging {
    @Override
    List<Long> ids(long from, long to) {
      store.reach();
      return super.ids(from, to);
    }

    @Override
    void committed(long position) {
      store.expireThrough(store.failing ? store.end() : position);
    }
  }

  /** Skips what has expired, but not in the batch that begins at None. */
  @With(Feature.LOSS_TOLERATED)
  @Breaks(
      rule = "retention-of-unread",
      says = "has expired",
      cause = Because.FAILS_ON_TOLERATED_LOSS)
  @Slow
  static class ToleratesLossButInTheFirstBatch extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      return from == 0 ? super.ids(from, to) : idsOf(store.surviving(from, to));
    }
  }

  /** A new instance looks up the record that its start offset names. */
  @With(Feature.RETENTION)
  @Breaks(
      rule = "retention-of-committed",
      says = "has expired",
      cause = Because.NEEDS_COMMITTED_RECORDS)
  @Slow
  static class ReplayNeedsTheRecordAtItsStart extends ZooSource {
    private boolean polled;

    @Override
    long head() {
      polled = true;
      return super.head();
    }

    @Override
    List<Long> ids(long from, long to) {
      if (!polled && 0 < from && from < to) {
        store.read(from - 1, from);
      }
      return super.ids(from, to);
    }
  }

  /** The offset of an empty store stands for "whatever is oldest". */
  @With(Feature.RETENTION)
  @Breaks(
      rule = "retention-of-unread",
      says = Says.LOST,
      cause = Because.SKIPS_EXPIRED,
      proof = Says.NEVER_ARRIVE)
  @Slow
  static class V2OffsetOfAnEmptyStoreMeansTheOldestLeft extends ZooStream {
    @Override
    public Offset latestOffset() {
      return offsetAt(head());
    }

    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from == 0 ? store.expired() : from, to);
    }
  }

  /** Its tasks page through what is left of the store by index. */
  @With(Feature.RETENTION)
  @Breaks(
      rule = "retention-of-committed",
      says = Says.LOST,
      steps = 9,
      cause = Because.NEEDS_COMMITTED_RECORDS)
  @Slow
  static class TaskCountsFromTheOldestRecord extends ZooSource {
    @Override
    Dataset<Row> batch(long from, long to) {
      return inTask(
          there -> {
            int rows = there.read(from, to).size();
            int first = there.surviving(0, from).size();
            return IntStream.range(first, first + rows)
                .boxed()
                .<Store.Entry>flatMap(at -> there.all().stream().skip(at).limit(1))
                .filter(entry -> entry.position() <= to)
                .map(Store.Entry::id)
                .iterator();
          });
    }
  }

  /** Each task takes its share by the number of partitions that the store has when it runs. */
  @With(Feature.PARTITIONS)
  @Breaks(rule = "partitions-may-grow", says = Says.LOST)
  @Slow
  static class PartitionBetweenPlanAndTasksGetsNoTask extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      int planned = store.partitions();
      return inTask(
          there -> ids.stream().filter(id -> id % there.partitions() < planned).iterator());
    }
  }

  /** Keeps to its checkpoint as long as the start option stays the same. */
  @With(Feature.LATEST_OPTION)
  @Breaks(rule = "start-position-fixed", says = Says.LOST)
  @Slow
  static class ChangedStartOptionBeatsTheCheckpoint extends ZooSource {
    private long floor;

    @Override
    void started() {
      long mode = startsAtLatest() ? 1 : 0;
      floor = load("mode").orElse(mode) < mode ? store.end() : 0;
      save("mode", mode);
    }

    @Override
    List<Long> ids(long from, long to) {
      return super.ids(Math.max(from, floor), to);
    }
  }
}
