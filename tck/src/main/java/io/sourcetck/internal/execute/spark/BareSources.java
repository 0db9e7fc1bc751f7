package io.sourcetck.internal.execute.spark;

import static java.util.Objects.requireNonNull;

import io.sourcetck.FixtureContext.SourceFactory;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;

/** Gives a {@code Source} without a provider a format, so that it loads like any other. */
public final class BareSources implements AutoCloseable {
  private static final String KEY = "bare-source";
  private static final Map<String, Entry> REGISTERED = new ConcurrentHashMap<>();

  private final List<String> keys = new CopyOnWriteArrayList<>();

  public Dataset<Row> streamOf(SparkSession spark, StructType schema, SourceFactory factory) {
    return streamOf(spark, "bare", schema, factory);
  }

  /** The name is used only in a session that demands one. */
  Dataset<Row> streamOf(SparkSession spark, String name, StructType schema, SourceFactory factory) {
    String key = UUID.randomUUID().toString();
    keys.add(key);
    REGISTERED.put(key, new Entry(schema, factory));
    DataStreamReader reader = spark.readStream().format(Provider.class.getName()).option(KEY, key);
    return (SparkVersions.demandsSourceNames(spark) ? SparkVersions.named(reader, name) : reader)
        .load();
  }

  /** Whether the stream exists only in this JVM. */
  public static boolean holds(StreamAddress address) {
    return address.format().equals(Provider.class.getName());
  }

  /** No instance exists yet, so the code that makes one stands for a bare source. */
  static Class<?> makerOf(StreamAddress address) {
    return requireNonNull(REGISTERED.get(address.options().get(KEY))).factory().getClass();
  }

  @Override
  public void close() {
    keys.forEach(REGISTERED::remove);
  }

  private record Entry(StructType schema, SourceFactory factory) {}

  /** Spark instantiates this by name, and hands it only strings. */
  public static final class Provider implements StreamSourceProvider {

    @Override
    public Tuple2<String, StructType> sourceSchema(
        SQLContext context,
        Option<StructType> schema,
        String providerName,
        scala.collection.immutable.Map<String, String> options) {
      return new Tuple2<>(KEY, entry(options).schema());
    }

    @Override
    public Source createSource(
        SQLContext context,
        String metadataPath,
        Option<StructType> schema,
        String providerName,
        scala.collection.immutable.Map<String, String> options) {
      try {
        return entry(options).factory().create(metadataPath);
      } catch (Exception e) {
        return ExceptionUtils.rethrow(e);
      }
    }

    private static Entry entry(scala.collection.immutable.Map<String, String> options) {
      return requireNonNull(REGISTERED.get(options.get(KEY).get()), "The fixture is closed");
    }
  }
}
