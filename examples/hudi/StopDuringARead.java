import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/**
 * Shows the kit's finding with a plain query, and then ends with status 1. The stop has to land
 * while Hudi reads a file, so each attempt comes a little later.
 */
public final class StopDuringARead {
  private static final int ATTEMPTS = 400;

  private StopDuringARead() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createTempDirectory("hudi");
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "OFF")
            .config("spark.sql.warehouse.dir", folder + "/warehouse")
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .getOrCreate();
    spark
        .range(1)
        .write()
        .format("hudi")
        .option("hoodie.table.name", "orders")
        .option("hoodie.metadata.enable", false)
        .option("hoodie.embed.timeline.server", false)
        .mode("append")
        .save(folder + "/orders");
    String failure = "";
    for (int attempt = 0; attempt < ATTEMPTS && failure.isEmpty(); attempt++) {
      StreamingQuery query =
          spark.readStream().format("hudi").load(folder + "/orders").writeStream()
              .format("noop")
              .option("checkpointLocation", folder + "/checkpoint-" + attempt)
              .start();
      while (query.status().message().startsWith("Initializing")) {
        Thread.onSpinWait();
      }
      LockSupport.parkNanos(attempt % 100 * 200_000L);
      query.stop();
      String stack = query.exception().isEmpty() ? "" : ExceptionUtils.getStackTrace(query.exception().get());
      failure = stack.contains("HoodieIOException") && stack.contains("ClosedByInterrupt") ? stack : "";
    }
    System.out.println("Expected: a clean stop");
    System.out.println("Arrived:  " + (failure.isEmpty() ? "a clean stop" : failure));
    spark.stop();
    FileUtils.deleteDirectory(folder.toFile());
    System.exit(failure.isEmpty() ? 0 : 1);
  }
}
