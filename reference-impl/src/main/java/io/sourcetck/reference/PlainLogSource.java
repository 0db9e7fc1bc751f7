package io.sourcetck.reference;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** The smallest form: a V1 source whose every batch runs to the end of the log. */
final class PlainLogSource implements Source {
  private final SparkSession spark;
  private final LogView log;
  private LogOffset newest = LogOffset.ZERO;

  PlainLogSource(SparkSession spark, LogView log) {
    this.spark = spark;
    this.log = log;
  }

  @Override
  public StructType schema() {
    return ReadTask.SCHEMA;
  }

  @Override
  public Option<Offset> getOffset() {
    remember(log.start());
    newest = log.end(newest);
    return newest.isZero() ? Option.empty() : Option.apply(newest);
  }

  /** After a restart this comes before any {@code getOffset}, so it needs only its arguments. */
  @Override
  public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
    LogOffset from = start.isDefined() ? LogOffset.of(start.get()) : log.start();
    LogOffset until = LogOffset.of(end);
    remember(until);
    return Frames.of(spark, log.plan(from, until));
  }

  private void remember(LogOffset offset) {
    if (offset.covers(newest)) {
      newest = offset;
    }
  }

  @Override
  public void commit(Offset end) {
    // Other queries may read the same log, so expiring records is left to its writer.
  }

  @Override
  public void stop() {
    // Only tasks open files, and they close them.
  }
}
