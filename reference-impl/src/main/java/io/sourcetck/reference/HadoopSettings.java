package io.sourcetck.reference;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The Hadoop settings that differ from the defaults. A whole {@code Configuration} has hundreds of
 * entries, and sending it to every task would cost more than reading a small batch.
 */
final class HadoopSettings implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Configuration DEFAULTS = loadDefaults();

  private final HashMap<String, String> changed = new HashMap<>();

  /** The context's settings, overridden by the session's, overridden by the stream's options. */
  HadoopSettings(SparkSession spark, Map<String, String> options) {
    Configuration context = spark.sparkContext().hadoopConfiguration();
    for (Map.Entry<String, String> entry : context) {
      if (!isDefault(context.getPropertySources(entry.getKey()))) {
        changed.put(entry.getKey(), entry.getValue());
      }
    }
    changed.putAll(LogOptions.toJava(spark.conf().getAll()));
    changed.keySet().removeIf(key -> key.startsWith("spark."));
    changed.putAll(options);
  }

  Configuration toConfiguration() {
    Configuration configuration = new Configuration(DEFAULTS);
    configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
    changed.forEach(configuration::set);
    return configuration;
  }

  private static boolean isDefault(String @Nullable [] sources) {
    return sources != null && sources.length == 1 && sources[0].endsWith("-default.xml");
  }

  private static Configuration loadDefaults() {
    Configuration defaults = new Configuration();
    defaults.size(); // Parses Hadoop's XML files now, so that no copy has to.
    return defaults;
  }
}
