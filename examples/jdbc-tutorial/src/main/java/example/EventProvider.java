package example;

import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Map;

/** The format {@code example.EventProvider}. Its one option is the JDBC {@code url}. */
public final class EventProvider implements StreamSourceProvider {
  @Override
  public Tuple2<String, StructType> sourceSchema(
      SQLContext spark, Option<StructType> schema, String format, Map<String, String> options) {
    return new Tuple2<>("events", EventSource.SCHEMA);
  }

  @Override
  public Source createSource(
      SQLContext spark,
      String metadataPath,
      Option<StructType> schema,
      String format,
      Map<String, String> options) {
    return new EventSource(spark, options.apply("url"));
  }
}
