package io.sourcetck.zoo;

import static io.sourcetck.zoo.Feature.BARE;

import io.sourcetck.zoo.Store.Entry;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.TaskCompletionListener;
import scala.Option;

/** Batches that are not exactly {@code (start, end]}, or not the same twice. */
final class RangeFaults {
  private RangeFaults() {}

  @Breaks(
      rule = "batch-exact-range",
      or = "offset-covers-available",
      says = Says.LOST + "|" + Says.STALLED,
      proof = Says.NEVER_ARRIVE)
  @Slow
  static class ExclusiveEnd extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from, to - 1);
    }
  }

  @Breaks(
      rule = "batch-exact-range",
      says = Says.EXTRA,
      proof = Says.ARRIVE_TWICE,
      cause = Because.BEGINS_EARLY)
  @Slow
  @Sampled
  static class InclusiveStart extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from == to ? from : Math.max(0, from - 1), to);
    }
  }

  @Breaks(rule = "batch-exact-range", says = Says.LOST, cause = Because.BEGINS_LATE)
  @Slow
  static class SkipsTheRecordAfterStart extends ZooSource {
    @Override
    long startOf(Option<Offset> start) {
      return start.isDefined() ? super.startOf(start) + 1 : 0;
    }
  }

  @With(BARE)
  @Breaks(
      rule = "batch-exact-range",
      or = "batch-empty-for-equal-offsets",
      says = Says.EXTRA,
      cause = Because.BEGINS_EARLY)
  @Slow
  static class IgnoresStart extends ZooSource {
    @Override
    long startOf(Option<Offset> start) {
      return 0;
    }
  }

  @Breaks(
      rule = "batch-exact-range",
      or = "batch-repeatable",
      says = Says.EXTRA,
      cause = Because.PAST_THE_END)
  @Slow
  static class IgnoresEnd extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from, store.end());
    }
  }

  @Breaks(
      rule = "batch-exact-range",
      or = {"batch-repeatable", "available-now-fallback"},
      says = Says.EXTRA,
      cause = Because.PAST_THE_END)
  @Slow
  static class EndsAtTheNewestPoll extends ZooSource {
    private long polled;

    @Override
    long head() {
      polled = super.head();
      return polled;
    }

    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from, from == to ? to : Math.max(to, polled));
    }
  }

  /** Wrong only where records arrive between {@code getBatch} and the running of its frame. */
  @Breaks(
      rule = "batch-repeatable",
      or = {"batch-exact-range", "batch-needs-no-evaluation"},
      says = Says.EXTRA,
      cause = Because.PAST_THE_END)
  @Slow
  static class TasksOfTheNewestBatchReadToTheEnd extends ZooSource {
    @Override
    Dataset<Row> batch(long from, long to) {
      long until = to == store.end() && from < to ? Long.MAX_VALUE : to;
      return inTask(there -> idsOf(there.read(from, until)).iterator());
    }
  }

  @Breaks(rule = "batch-none-start", says = Says.LOST, cause = Because.NONE_STARTS_LATE)
  @Slow
  static class NoneSkipsTheFirstRecord extends ZooSource {
    @Override
    long origin() {
      return 1;
    }
  }

  @Breaks(rule = "batch-none-start", says = Says.LOST, cause = Because.NONE_STARTS_LATE)
  @Slow
  static class NoneMeansTheLastAppend extends ZooSource {
    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      if (start.isDefined()) {
        return super.getBatch(start, end);
      }
      List<Entry> all = store.read(0, positionOf(end));
      int last = all.get(all.size() - 1).unit();
      return frame(idsOf(all.stream().filter(entry -> entry.unit() == last).toList()));
    }
  }

  @Breaks(rule = "batch-none-start", says = "None.get", cause = Because.ASSUMES_A_START)
  static class AssumesAStart extends ZooSource {
    @Override
    long startOf(Option<Offset> start) {
      return positionOf(start.get());
    }
  }

  @Breaks(
      rule = "batch-empty-for-equal-offsets",
      says = "no entry after start",
      cause = Because.THROWS_IN_ITS_OWN_CODE)
  static class LoadsTheEntryAfterStart extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      check(from < store.end(), "no entry after start");
      return super.ids(from, to);
    }
  }

  @Breaks(
      rule = "batch-empty-for-equal-offsets",
      says = Says.EXTRA,
      cause = Because.READS_AN_EMPTY_RANGE)
  @Slow
  static class ReadsBeforeTestingTheBound extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from, Math.max(to, from + 1));
    }
  }

  @Breaks(
      rule = "batch-empty-for-equal-offsets",
      says = Says.EXTRA,
      cause = Because.READS_AN_EMPTY_RANGE)
  @Slow
  static class EqualOffsetsRepeatARecordInANewInstance extends ZooSource {
    private boolean polled;

    @Override
    long head() {
      polled = true;
      return super.head();
    }

    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from == to && !polled ? from - 1 : from, to);
    }
  }

  @Breaks(
      rule = "batch-repeatable",
      or = "batch-exact-range",
      says = Says.LOST,
      cause = Because.READING_USES_UP)
  @Slow
  static class ReadsFromItsOwnCursor extends ZooSource {
    private long cursor;

    @Override
    List<Long> ids(long from, long to) {
      List<Long> ids = super.ids(Math.max(from, cursor), to);
      cursor = Math.max(cursor, to);
      return ids;
    }
  }

  @Breaks(
      rule = "batch-exact-range",
      or = {"batch-repeatable", "batch-empty-for-equal-offsets"},
      says = Says.WRONG,
      cause = Because.RANGES_AFFECT_EACH_OTHER)
  @Slow
  static class CachesBatchesByTheirEnd extends ZooSource {
    private final Map<Long, List<Long>> cache = new HashMap<>();

    @Override
    List<Long> ids(long from, long to) {
      return from == to ? List.of() : cache.computeIfAbsent(to, end -> super.ids(from, to));
    }
  }

  @Breaks(rule = "batch-repeatable", says = Says.CHANGED, cause = Because.VALUE_MADE_AT_READ)
  static class StampsRowsInGetBatch extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      String stamp = "fetched at " + System.nanoTime();
      return frame(SCHEMA, ids, id -> new Object[] {id, UTF8String.fromString(stamp)});
    }
  }

  @Breaks(rule = "batch-repeatable", says = Says.CHANGED, cause = Because.VALUE_MADE_AT_READ)
  @Slow
  static class RandomColumnInTasks extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      return frame(
          SCHEMA, ids, id -> new Object[] {id, UTF8String.fromString("" + UUID.randomUUID())});
    }
  }

  @Breaks(
      rule = "batch-repeatable",
      or = "batch-needs-no-evaluation",
      says = Says.LOST,
      cause = Because.READING_USES_UP,
      proof = "Run twice in the sink")
  @Slow
  static class TasksDrainAQueue extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      String queue = UUID.randomUUID().toString();
      return inTask(
          there ->
              Stream.generate(there.shared(queue, () -> new ArrayDeque<>(ids))::poll)
                  .takeWhile(Objects::nonNull)
                  .iterator());
    }
  }

  @Breaks(
      rule = "batch-needs-no-evaluation",
      says = "no progress file",
      cause = Because.POLL_NEEDS_TASKS)
  static class PollNeedsAFileThatTasksWrite extends ZooSource {
    private long planned;

    @Override
    long head() {
      check(store.counter("progress").get() >= planned, "no progress file from the last batch");
      return super.head();
    }

    @Override
    Dataset<Row> batch(long from, long to) {
      planned = to;
      return inTask(
          there -> {
            there.counter("progress").accumulateAndGet(to, Math::max);
            return idsOf(there.read(from, to)).iterator();
          });
    }
  }

  /** Keeps its place until a run has finished, so only a run that follows a broken one is wrong. */
  @Breaks(
      rule = "batch-needs-no-evaluation",
      says = Says.LOST + "|other rows the second time",
      cause = Because.RETRY_DIFFERS)
  @Slow
  static class RetriedTaskResumesWhereItStopped extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      String place = UUID.randomUUID().toString();
      return inTask(there -> resume(ids, there.counter(place)));
    }

    private static Iterator<Long> resume(List<Long> ids, AtomicLong place) {
      ListIterator<Long> rest = ids.listIterator((int) place.get());
      TaskCompletionListener saving = task -> place.set(rest.hasNext() ? rest.nextIndex() : 0);
      TaskContext.get().addTaskCompletionListener(saving);
      return rest;
    }
  }
}
