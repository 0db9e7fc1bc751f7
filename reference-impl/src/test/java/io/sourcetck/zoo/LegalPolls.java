package io.sourcetck.zoo;

import static io.sourcetck.zoo.Feature.BARE;
import static io.sourcetck.zoo.Feature.COMPACTION;
import static io.sourcetck.zoo.Feature.LATEST_OPTION;
import static io.sourcetck.zoo.Feature.OLDER_OFFSETS;
import static io.sourcetck.zoo.Feature.OUTAGES;
import static io.sourcetck.zoo.Feature.PARTITIONS;
import static io.sourcetck.zoo.Feature.READ_ONLY;
import static io.sourcetck.zoo.Feature.RESOURCE_COUNT;
import static io.sourcetck.zoo.Feature.RETENTION;
import static io.sourcetck.zoo.Feature.STARTS_AT_LATEST;

import io.sourcetck.zoo.Store.Entry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

/** Correct sources whose polls and offsets could trip a careless kit. */
final class LegalPolls {
  private LegalPolls() {}

  @With(BARE)
  @Slow
  static class WithoutAProvider extends ZooSource {}

  /** Its {@code getOffset} throws, like that of Spark's file source. */
  @With({LATEST_OPTION, RETENTION, COMPACTION, OUTAGES, OLDER_OFFSETS, PARTITIONS, RESOURCE_COUNT})
  @Slow
  static class AdmissionControlWithEveryAbility extends AvailableNowSource {}

  @Slow
  static class OffsetForAnEmptyStore extends ZooSource {
    @Override
    public Option<Offset> getOffset() {
      return Option.apply(offsetAt(head()));
    }
  }

  @Slow
  static class NullWhenIdle extends LimitedSource {
    @Override
    public org.apache.spark.sql.connector.read.streaming.Offset latestOffset(
        org.apache.spark.sql.connector.read.streaming.Offset start, ReadLimit limit) {
      return start != null && positionOf(start) == head() ? null : super.latestOffset(start, limit);
    }
  }

  /** Every poll has an effect, and the metadata keeps the cursor. */
  @Slow
  static class ThrottlesItself extends ZooSource {
    @Override
    long head() {
      return halfwayTo(super.head());
    }
  }

  /** Its limit lets half of the backlog through. */
  @Slow
  static class ThrottlesItselfUnderAdmissionControl extends LimitedSource {
    @Override
    public ReadLimit getDefaultReadLimit() {
      return options.containsKey(LIMIT)
          ? super.getDefaultReadLimit()
          : ReadLimit.maxRows(Long.MAX_VALUE);
    }

    @Override
    long admit(long from, long rows) {
      return super.admit(from, Math.min(rows, (head() - from + 1) / 2));
    }
  }

  /** Two polls from one start give two offsets, as with files and Kafka. */
  @Slow
  static class LimitedPollsAdvanceByThemselves extends LimitedSource {
    private long issued;

    @Override
    long admit(long from, long rows) {
      issued = super.admit(Math.max(from, issued), rows);
      return issued;
    }
  }

  /** A limit is a hint: a batch always ends with a whole append. */
  @Slow
  static class OvershootsItsLimit extends AvailableNowSource {
    @Override
    long admit(long from, long rows) {
      List<Entry> admitted = store.read(from, super.admit(from, rows));
      int last = admitted.isEmpty() ? 0 : admitted.get(admitted.size() - 1).unit();
      return from + store.read(from, head()).stream().filter(entry -> entry.unit() <= last).count();
    }
  }

  @Slow
  static class RecordsShowLate extends ZooSource {
    @Override
    long head() {
      long horizon = System.nanoTime() - Duration.ofMillis(15).toNanos();
      return store.all().stream().takeWhile(entry -> entry.appendedAtNanos() - horizon < 0).count();
    }
  }

  /** A batch right after an append is empty. */
  @With({Feature.SECOND_JVM, Feature.EXPLICIT_START})
  @Slow
  static class OffsetIsTheClockLessAMargin extends ClockSource {
    private long newest;

    /** Another driver's clock may be behind. */
    @Override
    long head() {
      newest = Math.max(newest, super.head());
      return newest;
    }

    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      newest = Math.max(newest, positionOf(end));
      return super.getBatch(start, end);
    }
  }

  @With(Feature.EXPLICIT_START)
  @Slow
  static class RefusesAStartThatItCannotSeeYet extends ClockSource {
    @Override
    void started() {
      check(origin() <= head(), "the start lies in the future");
    }
  }

  @With({Feature.EXPLICIT_START, Feature.PARTITIONS})
  @Slow
  static class StartMustNameEveryPartition extends ZooSource {
    @Override
    Map<String, String> optionsToStartAt(Store in, long id) {
      return Map.of(FROM, "" + positionToStartAt(in, id), "partitions", "" + in.listedPartitions());
    }

    @Override
    long head() {
      if (options.containsKey(FROM) && load("begun").isEmpty()) {
        check(
            options.get("partitions").equals("" + store.listedPartitions()),
            "name every partition");
        save("begun", 1);
      }
      return super.head();
    }
  }

  @Slow
  static class RecordsShowAtTheThirdPoll extends ZooSource {
    @Override
    long head() {
      AtomicLong visible = store.counter("visible");
      if (visible.get() < store.end() && store.counter("polls").incrementAndGet() % 3 == 0) {
        visible.set(store.end());
      }
      return visible.get();
    }
  }

  /** None means the position at the first poll, which only the metadata knows. */
  @With(STARTS_AT_LATEST)
  @Slow
  static class AlwaysStartsAtLatest extends ZooSource {}

  @Slow
  static class OffsetsAreNotJson extends ZooSource {
    @Override
    Offset offsetAt(long position) {
      return Position.spelled("  lsn/\u00e9\u4e16 {" + Long.toHexString(position) + " ");
    }

    @Override
    long positionOf(org.apache.spark.sql.connector.read.streaming.Offset offset) {
      return Long.parseLong(offset.json().split("\\{")[1].strip(), 16);
    }
  }

  /** Refuses any spelling but its own, which is no reason to lose a row. */
  @Slow
  static class ParsesOnlyItsOwnSpelling extends ZooSource {
    @Override
    long positionOf(org.apache.spark.sql.connector.read.streaming.Offset offset) {
      long position = super.positionOf(offset);
      check(offsetAt(position).json().equals(offset.json()), "not my spelling");
      return position;
    }
  }

  /** Nothing can be told from the text: the number in it falls, and it is long. */
  @Slow
  static class OffsetsCountDown extends ZooSource {
    @Override
    Offset offsetAt(long position) {
      return Position.spelled(
          "{\"position\":%s,\"token\":\"%s\"}"
              .formatted(Long.MAX_VALUE - position, "x".repeat(70_000)));
    }

    @Override
    long positionOf(org.apache.spark.sql.connector.read.streaming.Offset offset) {
      return Long.MAX_VALUE - super.positionOf(offset);
    }
  }

  /** Like Iceberg's, an offset is not equal to its own {@code SerializedOffset}. */
  @Slow
  static class OffsetsEqualOnlyTheirOwnKind extends OffsetFaults.OwnEquality {
    @Override
    boolean same(Position one, Position other) {
      return one.value == other.value;
    }
  }

  /** The offset moves at every poll. That is noted, and loses nothing. */
  @Slow
  static class HeartbeatInOffset extends ZooSource {
    @Override
    Offset offsetAt(long position) {
      return Position.spelled(
          "{\"position\":%s,\"beat\":%s}"
              .formatted(position, store.counter("beat").incrementAndGet()));
    }
  }

  /** Positions have holes, and a new offset need not bring a row. */
  @With(COMPACTION)
  @Slow
  static class SparsePositions extends ZooSource {
    @Override
    Offset offsetAt(long position) {
      return new Position(position * 1_000_000_007L);
    }

    @Override
    long positionOf(org.apache.spark.sql.connector.read.streaming.Offset offset) {
      return super.positionOf(offset) / 1_000_000_007L;
    }
  }

  /** A new, empty partition moves the offset. */
  @Slow
  static class OffsetListsEveryPartition extends PartitionedSource {}

  @With(READ_ONLY)
  @Slow
  static class ReadOnlyFeed extends ZooSource {
    @Override
    long head() {
      store.append(List.of(store.end() + 1));
      return super.head();
    }
  }
}
