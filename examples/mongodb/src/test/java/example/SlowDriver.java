package example;

import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.streaming.StreamingQuery;

/** Runs a plain query in a JVM whose clock is a minute behind. */
final class SlowDriver {
  private SlowDriver() {}

  /** Returns that JVM's exit status. */
  static int run(Path folder, Orders orders) throws Exception {
    ProcessBuilder driver =
        new ProcessBuilder(
            "faketime",
            "-m",
            "--exclude-monotonic",
            "-f",
            "-60s",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            SlowDriver.class.getName(),
            folder.toString(),
            orders.collection.getNamespace().getCollectionName());
    driver.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    driver.environment().put("FAKETIME_FORCE_MONOTONIC_FIX", "0");
    return driver
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("slow.log").toFile())
        .start()
        .waitFor();
  }

  /** The first may be a replay. */
  static void runTwoBatches(PlainQuery query) throws Exception {
    StreamingQuery running = query.start();
    while (running.recentProgress().length < 2) {
      running.awaitTermination(50);
    }
    running.stop();
  }

  public static void main(String[] arguments) throws Exception {
    PlainSpark spark = new PlainSpark(Map.of());
    spark.beforeAll(null);
    Orders orders = new Orders(arguments[1]);
    runTwoBatches(
        new PlainQuery(Path.of(arguments[0]), () -> orders.stream(spark.session()).load()));
    System.exit(0);
  }
}
