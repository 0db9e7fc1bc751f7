package io.sourcetck.zoo;

import static io.sourcetck.zoo.Feature.LATEST_OPTION;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A {@code MicroBatchStream} under the rules that it shares with V1. */
final class V2ContractFaults {
  private V2ContractFaults() {}

  @Breaks(
      rule = "batch-exact-range",
      says = Says.EXTRA,
      proof = Says.ARRIVE_TWICE,
      cause = Because.BEGINS_EARLY)
  @Slow
  static class V2InclusiveStart extends ZooStream {
    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from == to ? from : Math.max(0, from - 1), to);
    }
  }

  @Breaks(rule = "batch-none-start", says = Says.LOST, cause = Because.NONE_STARTS_LATE)
  @Slow
  static class V2InitialOffsetSkipsARecord extends ZooStream {
    @Override
    long origin() {
      return 1;
    }
  }

  @Breaks(
      rule = "batch-empty-for-equal-offsets",
      or = "offset-empty-store",
      says = "empty range",
      cause = Because.ASSUMES_A_RECORD)
  @Slow
  static class V2FirstOffsetEqualsTheInitialOne extends ZooStream {
    @Override
    public Offset latestOffset() {
      return offsetAt(head());
    }

    @Override
    List<Long> ids(long from, long to) {
      check(from < to, "empty range");
      return super.ids(from, to);
    }
  }

  @Breaks(
      rule = "batch-after-restart",
      says = Says.LOST,
      proof = Says.NEVER_ARRIVE,
      cause = Because.TAKES_RECORDS_AWAY)
  @Slow
  static class V2RecordsMoveIntoADriverBuffer extends ZooStream {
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

  @With(LATEST_OPTION)
  @Breaks(
      rule = "start-position-fixed",
      says = Says.LOST + "|" + Says.STALLED,
      cause = Because.START_MOVES)
  @Slow
  static class V2LatestBeatsTheCheckpoint extends ZooStream {
    private long latest;

    @Override
    void started() {
      latest = startsAtLatest() ? store.end() : 0;
    }

    @Override
    List<Long> ids(long from, long to) {
      return super.ids(Math.max(from, latest), to);
    }
  }

  @Breaks(rule = "commit-bounds", says = "has expired", cause = Because.THROWS_IN_ITS_OWN_CODE)
  static class V2CommitPurgesOneTooMany extends ZooStream {
    @Override
    public void commit(Offset end) {
      store.expireThrough(positionOf(end) + 1);
    }
  }

  @Breaks(
      rule = "batch-matches-schema",
      says = "ClassCastException",
      cause = Because.WRONG_CLASS_IN_A_ROW)
  @Slow
  static class V2RowsHaveAnotherType extends ZooStream {
    @Override
    StructType declaredSchema() {
      return new StructType().add("id", DataTypes.LongType).add("payload", DataTypes.DoubleType);
    }
  }
}
