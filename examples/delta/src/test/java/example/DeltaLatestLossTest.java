package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses no part of the kit: a query from {@code latest} fails and is started again. */
class DeltaLatestLossTest {
  private static SparkSession spark;

  @TempDir private Path folder;

  @BeforeAll
  static void startSpark(@TempDir Path warehouse) {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "OFF")
            .config("spark.sql.warehouse.dir", warehouse.toString())
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.databricks.delta.snapshotPartitions", 1)
            .getOrCreate();
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @Test
  void aSinkFailureInTheFirstBatchLosesThatBatch() throws Exception {
    append(1);
    StreamingQuery first =
        start(
            (rows, batch) -> {
              throw new IllegalStateException("sink is down with " + ids(rows));
            });
    first.processAllAvailable();
    append(2);
    assertThatThrownBy(() -> first.awaitTermination(60_000))
        .hasRootCauseMessage("sink is down with [2]");

    assertThat(restartAndAppend(3)).containsExactly(3L);
  }

  @Test
  void aSinkFailureInALaterBatchLosesNothing() throws Exception {
    append(1);
    StreamingQuery first =
        start(
            (rows, batch) -> {
              if (ids(rows).contains(3L)) {
                throw new IllegalStateException("sink is down");
              }
            });
    first.processAllAvailable();
    append(2);
    first.processAllAvailable();
    append(3);
    assertThatThrownBy(() -> first.awaitTermination(60_000)).hasRootCauseMessage("sink is down");

    assertThat(restartAndAppend(4)).containsExactly(3L, 4L);
  }

  private List<Long> restartAndAppend(long id) throws Exception {
    List<Long> delivered = new CopyOnWriteArrayList<>();
    StreamingQuery query = start((rows, batch) -> delivered.addAll(ids(rows)));
    query.processAllAvailable();
    append(id);
    query.processAllAvailable();
    query.stop();
    return delivered;
  }

  private StreamingQuery start(VoidFunction2<Dataset<Row>, Long> sink) throws Exception {
    return spark
        .readStream()
        .format("delta")
        .option("startingVersion", "latest")
        .load(folder.resolve("table").toString())
        .writeStream()
        .option("checkpointLocation", folder.resolve("checkpoint").toString())
        .foreachBatch(sink)
        .start();
  }

  private void append(long id) {
    String table = folder.resolve("table").toString();
    spark.range(id, id + 1).write().format("delta").mode("append").save(table);
  }

  private static List<Long> ids(Dataset<Row> rows) {
    return rows.as(Encoders.LONG()).collectAsList();
  }
}
