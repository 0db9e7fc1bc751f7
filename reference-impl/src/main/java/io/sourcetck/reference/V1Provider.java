package io.sourcetck.reference;

import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;

/** What the two V1 formats share: the fixed schema and the checking of options. */
abstract class V1Provider implements StreamSourceProvider, DataSourceRegister {

  abstract Source create(SparkSession spark, LogView log, LogOptions options);

  @Override
  public Tuple2<String, StructType> sourceSchema(
      SQLContext context,
      Option<StructType> schema,
      String providerName,
      scala.collection.immutable.Map<String, String> parameters) {
    if (schema.isDefined()) {
      throw new IllegalArgumentException(shortName() + " has a fixed schema; do not give one");
    }
    LogOptions.of(LogOptions.toJava(parameters)); // A bad option fails load(), not the query.
    return new Tuple2<>(shortName(), ReadTask.SCHEMA);
  }

  @Override
  public Source createSource(
      SQLContext context,
      String metadataPath,
      Option<StructType> schema,
      String providerName,
      scala.collection.immutable.Map<String, String> parameters) {
    SparkSession spark = context.sparkSession();
    LogOptions options = LogOptions.of(LogOptions.toJava(parameters));
    return create(spark, new LogView(spark, options, metadataPath), options);
  }
}
