package io.sourcetck.internal.execute.spark;

import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.api.python.PythonFunction;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.InputPartition;

/** What the kit has to know of the wrapper through which Spark reads a Python data source. */
public final class PythonStreams {
  private static final String WRAPPER = "org.apache.spark.sql.execution.datasources.v2.python.";

  /** The module of the partition that Spark makes for a simple reader. A pickle names it. */
  private static final String SIMPLE_READERS_MODULE = "pyspark.sql.datasource_internal";

  private PythonStreams() {}

  static boolean isWrapper(Class<?> type) {
    return type.getName().startsWith(WRAPPER);
  }

  /** Whether the partition is that of a {@code SimpleDataSourceStreamReader}. */
  static boolean isOfASimpleReader(InputPartition partition) {
    return isWrapper(partition.getClass())
        && new String(SparkVersions.pickleOf(partition), StandardCharsets.ISO_8859_1)
            .contains(SIMPLE_READERS_MODULE);
  }

  /**
   * A registered class, in a form that another JVM can register too.
   *
   * @param pickleBase64 the pickled class
   */
  public record Registration(
      String name,
      String pickleBase64,
      Map<String, String> environment,
      String executable,
      String version)
      implements Serializable {
    static Registration of(SparkSession spark, String name) {
      PythonFunction function = SparkVersions.pythonSource(spark, name);
      ByteArrayOutputStream pickle = new ByteArrayOutputStream();
      for (scala.collection.Iterator<?> bytes = SparkVersions.commandOf(function);
          bytes.hasNext(); ) {
        pickle.write((Byte) bytes.next());
      }
      return new Registration(
          name,
          Base64.getEncoder().encodeToString(pickle.toByteArray()),
          Map.copyOf(function.envVars()),
          function.pythonExec(),
          function.pythonVer());
    }

    /** Its workers get these variables too. */
    public void applyTo(SparkSession spark, Map<String, String> more) {
      Map<String, String> variables = new HashMap<>(environment);
      variables.putAll(more);
      SparkVersions.registerPythonSource(
          spark,
          name,
          Base64.getDecoder().decode(pickleBase64),
          variables,
          new ArrayList<>(),
          executable,
          version,
          new ArrayList<>(),
          null);
    }
  }
}
