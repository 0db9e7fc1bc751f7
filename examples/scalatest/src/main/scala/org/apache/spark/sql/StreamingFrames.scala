package org.apache.spark.sql

import org.apache.spark.sql.types.StructType

/** Spark lets only code in its own package mark a frame as streaming. */
object StreamingFrames {
  def of(rows: DataFrame, schema: StructType): DataFrame =
    rows.sparkSession
      .asInstanceOf[classic.SparkSession]
      .internalCreateDataFrame(rows.queryExecution.toRdd, schema, isStreaming = true)
}
