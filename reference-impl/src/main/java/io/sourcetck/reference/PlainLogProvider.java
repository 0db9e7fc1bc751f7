package io.sourcetck.reference;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Source;

/** The format {@code reference-log-plain}: V1, polled through {@code getOffset}. */
public final class PlainLogProvider extends V1Provider {

  @Override
  public String shortName() {
    return "reference-log-plain";
  }

  @Override
  Source create(SparkSession spark, LogView log, LogOptions options) {
    if (options.maxRows().isPresent()) {
      throw new IllegalArgumentException(
          shortName() + " has no " + LogOptions.MAX_ROWS + "; use the format reference-log");
    }
    return new PlainLogSource(spark, log);
  }
}
