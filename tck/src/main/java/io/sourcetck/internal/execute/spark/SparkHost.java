package io.sourcetck.internal.execute.spark;

import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.trouble.KitFileSystem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/**
 * Owns the JVM's Spark context where nobody else does. Runs share it until one needs other static
 * settings. A context that the user started is used as it is, and never stopped.
 */
public final class SparkHost {
  private static final String MASTER = "spark.master";

  /** Spark schedules all jobs on one thread, so more gain little. */
  public static final int MOST_HISTORIES_AT_A_TIME = 16;

  private static @Nullable SparkContext owned;
  private static Map<String, String> ownedStaticConf = Map.of();

  private SparkHost() {}

  /** A session of its own for one run, with these settings in force. */
  public static synchronized SparkSession newSession(Map<String, String> conf) {
    Preflight.check(conf);
    Map<String, String> staticConf = new HashMap<>(conf);
    if (SparkContext$.MODULE$.getActive().isEmpty()) {
      QuietLogs.apply();
    }
    staticConf.keySet().removeIf(new SQLConf()::isModifiable);
    if (owned != null && !staticConf.equals(ownedStaticConf)) {
      owned.stop();
    }

    if (SparkContext$.MODULE$.getActive().isEmpty()) {
      owned = start(staticConf);
      ownedStaticConf = staticConf;
    }
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    KitFileSystem.putInPlace(session.sparkContext().hadoopConfiguration());
    WatchedFileSystem.InSession.SETTINGS.forEach((key, value) -> session.conf().set(key, value));
    sessionDefaults().forEach((key, value) -> session.conf().set(key, value));
    apply(conf, session);
    WarmUp.of(session);
    return session;
  }

  private static SparkContext start(Map<String, String> staticConf) {
    SparkSession.Builder builder = SparkSession.builder();
    contextSettings(staticConf).forEach(builder::config);
    return builder.getOrCreate().sparkContext();
  }

  /** The settings of a context that is started for the kit. */
  public static Map<String, String> contextSettings(Map<String, String> staticConf) {
    Map<String, String> conf = new HashMap<>();
    conf.put("spark.app.name", "source-tck");
    conf.put("spark.ui.enabled", "false");
    conf.put("spark.ui.showConsoleProgress", "false");
    conf.put("spark.sql.warehouse.dir", warehouse());
    // Without this package, Spark 3.5's scheduler dies while explaining an unserializable task.
    conf.put("spark.serializer.extraDebugInfo", "" + Preflight.isOpen("sun.security.action"));
    // Under spark-submit, the master and the user's other settings are system properties.
    if (staticConf.getOrDefault(MASTER, System.getProperty(MASTER, "local")).startsWith("local")) {
      // A history may need two task slots at once.
      conf.put(MASTER, "local[" + 2 * MOST_HISTORIES_AT_A_TIME + "]");
      conf.put("spark.default.parallelism", "2");
      conf.put("spark.driver.host", "127.0.0.1");
      conf.put("spark.driver.bindAddress", "127.0.0.1");
      // Every job broadcasts its task, by default compressed and into a fresh 4 MB buffer.
      conf.put("spark.broadcast.blockSize", "64k");
      conf.put("spark.broadcast.compress", "false");
      conf.put("spark.hadoop.fs.file.impl", KitFileSystem.class.getName());
    }
    conf.keySet().removeIf(key -> System.getProperty(key) != null);
    conf.putAll(staticConf);
    return conf;
  }

  /** Spark deletes this folder when the JVM ends. */
  private static String warehouse() {
    return org.apache.spark.util.Utils.createTempDir(
            System.getProperty("java.io.tmpdir"), "source-tck-warehouse")
        .toString();
  }

  private static Map<String, String> sessionDefaults() {
    return Map.of(
        "spark.sql.shuffle.partitions", "2",
        "spark.sql.streaming.pollingDelay", "1ms",
        // Without Hadoop's native library, the default one forks 16 processes a batch.
        "spark.sql.streaming.checkpointFileManagerClass",
            SparkVersions.fileSystemCheckpointManager());
  }

  private static void apply(Map<String, String> conf, SparkSession session) {
    SparkConf running = session.sparkContext().getConf();
    List<String> refused = new ArrayList<>();
    conf.forEach(
        (key, value) -> {
          if (session.conf().isModifiable(key)) {
            session.conf().set(key, value);
          } else if (!(running.contains(key) && running.get(key).equals(value))
              && !trySet(session, key, value)) {
            refused.add(key);
          }
        });
    if (!refused.isEmpty()) {
      throw RunProblem.setup(
          "A Spark context that the kit did not start is running, and cannot take "
              + String.join(", ", refused)
              + ": set that where the context is started, or run this subject in its own JVM.");
    }
  }

  /** A session takes any key that Spark does not know, but Hadoop's keys are read only at start. */
  private static boolean trySet(SparkSession session, String key, String value) {
    return !key.startsWith("spark.hadoop.")
        && !key.equals(MASTER)
        && SessionSettings.setUnlessStatic(session, key, value);
  }
}
