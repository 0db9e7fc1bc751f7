package io.sourcetck.zoo;

import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReportsSourceMetrics;

/** Faults in the calls for progress reports, and in calls that are interrupted. */
final class CallFaults {
  private CallFaults() {}

  @Breaks(
      rule = "metrics-are-safe",
      says = "NoSuchElementException",
      cause = Because.THROWS_IN_ITS_OWN_CODE)
  static class MetricsAssumeAnOffset extends ZooSource implements ReportsSourceMetrics {
    @Override
    public Map<String, String> metrics(Optional<Offset> newest) {
      return Map.of("behind", "" + (store.end() - positionOf(newest.orElseThrow())));
    }
  }

  @Breaks(
      rule = "metrics-are-safe",
      says = "ClassCastException",
      cause = Because.THROWS_IN_ITS_OWN_CODE)
  @Slow
  static class V2MetricsCastTheOffset extends ZooStream implements ReportsSourceMetrics {
    @Override
    public Map<String, String> metrics(Optional<Offset> newest) {
      return Map.of("at", "" + newest.map(offset -> ((Position) offset).value).orElse(0L));
    }
  }

  @Breaks(
      rule = "metrics-are-safe",
      says = "NullPointerException",
      cause = Because.THROWS_IN_ITS_OWN_CODE)
  @Slow
  static class MetricsNeedAPoll extends ZooSource implements ReportsSourceMetrics {
    private Long known;

    @Override
    long head() {
      known = super.head();
      return known;
    }

    @Override
    public Map<String, String> metrics(Optional<Offset> newest) {
      return Map.of("end", known.toString());
    }
  }

  @Breaks(
      rule = "interrupt-is-safe",
      says = Says.LOST + "|other rows",
      cause = Because.SWALLOWS_THE_INTERRUPT)
  static class InterruptedFetchLooksEmpty extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      return waitsForTheStore(this) ? super.ids(from, to) : List.of();
    }
  }

  @Breaks(
      rule = "offset-monotonic",
      or = "interrupt-is-safe",
      says = Says.WENT_BACK + "|" + Says.EXTRA,
      cause = Because.SWALLOWS_THE_INTERRUPT)
  @Slow
  static class InterruptedPollAnswersWithTheFirstPosition extends ZooSource {
    @Override
    long head() {
      return waitsForTheStore(this) ? super.head() : Math.min(1, super.head());
    }
  }

  /** Marks the metadata while it tidies up, and an interrupt leaves the mark behind. */
  @Breaks(rule = "interrupt-is-safe", says = "half tidied", cause = Because.INTERRUPT_LEAVES_STATE)
  @Slow
  static class InterruptedCommitStaysHalfDone extends ZooSource {
    @Override
    void started() {
      check(tidying().get() == 0, "the metadata is half tidied");
    }

    /** Under the metadata path, a crash between the two writes would be a second fault. */
    private AtomicLong tidying() {
      return store.counter("tidying " + metadataPath);
    }

    @Override
    void committed(long position) {
      tidying().set(1);
      waitOrThrow(this);
      tidying().set(0);
    }
  }

  @Breaks(
      rule = "interrupt-is-safe",
      says = Says.LOST + "|other rows",
      cause = Because.SWALLOWS_THE_INTERRUPT)
  @Slow
  static class V2InterruptedPlanIsEmptyAndSetsTheFlagAgain extends ZooStream {
    @Override
    InputPartition[] plan(List<Long> ids) {
      if (waitsForTheStore(this)) {
        return super.plan(ids);
      }
      Thread.currentThread().interrupt();
      return new InputPartition[0];
    }
  }

  @Breaks(
      rule = "interrupt-is-safe",
      says = Says.LOST + "|other rows",
      cause = Because.SWALLOWS_THE_INTERRUPT)
  @Slow
  static class InterruptedFetchIsEmptyAndSetsTheFlagAgain extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      if (waitsForTheStore(this)) {
        return super.frame(ids);
      }
      Thread.currentThread().interrupt();
      return frameOf(JavaSparkContext.fromSparkContext(spark.sparkContext()).emptyRDD());
    }
  }

  @Breaks(
      rule = "interrupt-stops-cleanly",
      says = "RuntimeException around java.lang.InterruptedException from io.sourcetck.zoo")
  @Sampled
  static class WrapsTheInterrupt extends ZooSource {
    @Override
    long head() {
      try {
        awaitTheStore();
        return super.head();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new RuntimeException(e);
      }
    }
  }

  @Breaks(rule = "interrupt-stops-cleanly", says = "IllegalStateException from io.sourcetck.zoo")
  @Slow
  static class V2CommitHidesTheInterrupt extends ZooStream {
    @Override
    public void commit(Offset end) {
      check(waitsForTheStore(this), "the store gave no answer");
    }
  }

  static void waitOrThrow(Specimen source) {
    if (!waitsForTheStore(source)) {
      throw new UncheckedIOException(new InterruptedIOException());
    }
  }

  /** Stands for a blocking call to the store, and says whether it got through. */
  static boolean waitsForTheStore(Specimen source) {
    try {
      source.awaitTheStore();
      return true;
    } catch (InterruptedException e) {
      return false;
    }
  }
}
