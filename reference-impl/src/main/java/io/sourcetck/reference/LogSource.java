package io.sourcetck.reference;

import java.util.OptionalLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** The V1 source with admission control. Spark polls it through {@code latestOffset}. */
final class LogSource extends AdmissionControl implements Source {
  private final SparkSession spark;

  LogSource(SparkSession spark, LogView log, OptionalLong maxRows) {
    super(log, maxRows);
    this.spark = spark;
  }

  @Override
  public StructType schema() {
    return ReadTask.SCHEMA;
  }

  @Override
  public Option<Offset> getOffset() {
    throw new UnsupportedOperationException("Poll with latestOffset(start, limit)");
  }

  @Override
  public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
    LogOffset from = start.isDefined() ? LogOffset.of(start.get()) : log().start();
    return Frames.of(spark, log().plan(from, LogOffset.of(end)));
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
