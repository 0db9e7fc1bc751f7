package io.sourcetck.internal.execute.spark;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The settings of a session, which a fixture may change at any time. */
public record SessionSettings(Map<String, String> values) implements Serializable {
  /**
   * These say which process a session lives in, or name a class that moves with Spark's version.
   */
  private static final Pattern OF_THE_PROCESS =
      Pattern.compile(
          "spark\\.(master|(app|driver|executor)\\..*|sql\\.streaming\\.checkpointFileManagerClass)");

  public SessionSettings {
    values = Map.copyOf(values);
  }

  public static SessionSettings of(SparkSession spark) {
    return new SessionSettings(LoadedStream.toJava(spark.conf().getAll()));
  }

  /** What the context's Hadoop configuration holds beyond its defaults. */
  public static Map<String, String> setOnHadoop(SparkSession spark) {
    Configuration hadoop = spark.sparkContext().hadoopConfiguration();
    Map<String, String> values = new HashMap<>();
    hadoop.forEach(
        entry -> {
          String[] sources = hadoop.getPropertySources(entry.getKey());
          if (sources == null
              || Stream.of(sources).noneMatch(file -> file.endsWith("-default.xml"))) {
            values.put(entry.getKey(), entry.getValue());
          }
        });
    return values;
  }

  /** A new session in another context, with all of the settings that a session can take. */
  public SparkSession newSessionBeside(SparkSession other) {
    SparkSession session = SparkVersions.cloneOf(other);
    values.forEach(
        (key, value) -> {
          if (!OF_THE_PROCESS.matcher(key).matches()) {
            setUnlessStatic(session, key, value);
          }
        });
    return session;
  }

  /** Says whether the session took it. */
  static boolean setUnlessStatic(SparkSession session, String key, String value) {
    try {
      session.conf().set(key, value);
      return true;
    } catch (Exception staticSetting) {
      return false;
    }
  }

  /** Runs jobs whose tasks get every {@code spark*} key as a local property, as a batch's do. */
  <T> T sentToTasks(SparkContext context, Supplier<T> jobs) {
    Map<String, @Nullable String> before = new HashMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith("spark")) {
            before.put(key, context.getLocalProperty(key));
            context.setLocalProperty(key, value);
          }
        });
    try {
      return jobs.get();
    } finally {
      before.forEach(context::setLocalProperty);
    }
  }
}
