import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/**
 * Shows the kit's finding with a plain query, and then ends with status 1. The stop has to land
 * while Hudi reads the commits of the second batch, so each attempt comes a little later.
 */
public final class StopDuringARead {
  private static final int ATTEMPTS = 100;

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
    String table = folder + "/orders";
    Path afterOneBatch = folder.resolve("checkpoint");
    append(spark, table);
    StreamingQuery first = start(spark, table, afterOneBatch);
    first.processAllAvailable();
    first.stop();
    append(spark, table);

    String failure = "";
    for (int attempt = 0; attempt < ATTEMPTS && !failure.contains("HoodieIO"); attempt++) {
      Path checkpoint = folder.resolve("checkpoint-" + attempt);
      FileUtils.copyDirectory(afterOneBatch.toFile(), checkpoint.toFile());
      StreamingQuery query = start(spark, table, checkpoint);
      while (query.isActive() && !query.status().isDataAvailable()) {
        Thread.onSpinWait();
      }
      LockSupport.parkNanos(attempt * 200_000L);
      query.stop();
      if (query.exception().isDefined()) {
        failure = ExceptionUtils.getStackTrace(query.exception().get());
      }
    }
    System.out.println("Expected: a clean stop");
    System.out.println("Arrived:  " + (failure.isEmpty() ? "a clean stop" : failure));
    spark.stop();
    FileUtils.deleteDirectory(folder.toFile());
    System.exit(failure.isEmpty() ? 0 : 1);
  }

  private static void append(SparkSession spark, String table) {
    spark
        .range(1)
        .write()
        .format("hudi")
        .option("hoodie.table.name", "orders")
        .option("hoodie.metadata.enable", false)
        .option("hoodie.embed.timeline.server", false)
        .mode("append")
        .save(table);
  }

  private static StreamingQuery start(SparkSession spark, String table, Path checkpoint)
      throws TimeoutException {
    return spark
        .readStream()
        .format("hudi")
        .load(table)
        .writeStream()
        .format("noop")
        .option("checkpointLocation", checkpoint.toString())
        .start();
  }
}
