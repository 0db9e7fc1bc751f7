package example;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table for the plain queries. It knows nothing of the kit. */
final class DeltaTable {
  static final Map<String, String> SPARK_SETTINGS =
      Map.of(
          "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
          "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
          // These suit large tables.
          "spark.databricks.delta.snapshotPartitions", "1",
          "spark.databricks.delta.stats.collect", "false");

  /** What a table's properties allow. */
  enum Kind {
    PLAIN("delta.enableTypeWidening = true"),
    /** A column can be renamed and dropped. */
    MAPPED(PLAIN.properties + ", delta.columnMapping.mode = 'name'"),
    CHANGE_FEED(MAPPED.properties + ", delta.enableChangeDataFeed = true");

    private final String properties;

    Kind(String properties) {
      this.properties = properties;
    }
  }

  private final Path path;
  private final SparkSession spark;
  private String amountType = "INT";

  DeltaTable(SparkSession spark, Path folder, Kind kind) {
    this.spark = spark;
    path = folder.resolve("table");
    run(
        "CREATE TABLE %s (id LONG, amount INT) USING delta TBLPROPERTIES ("
            + kind.properties
            + ")");
  }

  Dataset<Row> stream(SparkSession reader, Map<String, String> options) {
    return reader.readStream().format("delta").options(options).load(path.toString());
  }

  /** Runs a statement in which %s stands for the table. */
  void run(String statement) {
    spark.sql(statement.formatted("delta.`" + path + "`"));
  }

  void append(List<Long> ids) {
    spark
        .createDataset(ids, Encoders.LONG())
        .coalesce(1)
        .selectExpr("value AS id", "cast(value AS " + amountType + ") AS amount")
        .write()
        .format("delta")
        .mode("append")
        .save(path.toString());
  }

  void widenAmount() {
    amountType = "LONG";
    run("ALTER TABLE %s ALTER COLUMN amount TYPE LONG");
  }
}
