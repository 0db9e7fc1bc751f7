package io.sourcetck.reference;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Source;

/** The format {@code reference-log}: V1, with read limits and {@code Trigger.AvailableNow}. */
public final class LogProvider extends V1Provider {

  @Override
  public String shortName() {
    return "reference-log";
  }

  @Override
  Source create(SparkSession spark, LogView log, LogOptions options) {
    return new LogSource(spark, log, options.maxRows());
  }
}
