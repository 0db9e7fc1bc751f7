package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.SharedStore;
import io.sourcetck.ability.StartPosition;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A Delta table of one column. */
record DeltaFixture(FixtureContext context) implements SourceFixture, SharedStore, StartPosition {
  static final Settings SETTINGS =
      Settings.defaults()
          .withSparkConf("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
          .withSparkConf(
              "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
          // The default of 50 tasks for each snapshot suits large tables.
          .withSparkConf("spark.databricks.delta.snapshotPartitions", "1");

  static DeltaFixture create(FixtureContext context) {
    DeltaFixture table = new DeltaFixture(context);
    table.append(List.of());
    return table;
  }

  @Override
  public Dataset<Row> readStream(SparkSession spark) {
    return spark.readStream().format("delta").load(context.directory().toString());
  }

  @Override
  public void append(List<Long> ids) {
    Dataset<Long> rows = context.spark().createDataset(ids, Encoders.LONG());
    rows.write().format("delta").mode("append").save(context.directory().toString());
  }

  @Override
  public long idOf(Row row) {
    return row.getLong(0);
  }

  @Override
  public boolean startsAtLatest() {
    return "latest".equals(context.options().get("startingVersion"));
  }
}
