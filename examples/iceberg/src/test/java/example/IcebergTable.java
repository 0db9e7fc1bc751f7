package example;

import static org.apache.iceberg.types.Types.NestedField.optional;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table for the plain queries. It knows nothing of the kit. */
final class IcebergTable {
  private static final String CATALOG = "spark.sql.catalog.default_iceberg";

  /** Tables addressed by path go through this catalog, which by default needs Hive. */
  static final Map<String, String> SPARK_SETTINGS =
      Map.of(
          "spark.sql.extensions",
          "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
          CATALOG,
          "org.apache.iceberg.spark.SparkCatalog",
          CATALOG + ".type",
          "hadoop",
          CATALOG + ".warehouse",
          "target/warehouse",
          CATALOG + ".cache-enabled",
          "false");

  private static final Schema SCHEMA = new Schema(optional(1, "id", Types.LongType.get()));

  private final Table table;
  private final Map<Long, Long> snapshotOfRecord = new HashMap<>();

  IcebergTable(Path folder) {
    table = new HadoopTables().create(SCHEMA, folder.resolve("table").toString());
  }

  Dataset<Row> stream(SparkSession spark, Map<String, String> options) {
    return spark.readStream().format("iceberg").options(options).load(table.location());
  }

  void append(List<Long> ids) throws IOException {
    String path = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
    DataWriter<Record> writer =
        Parquet.writeData(table.io().newOutputFile(path))
            .forTable(table)
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer) {
      ids.forEach(id -> writer.write(GenericRecord.create(SCHEMA).copy("id", id)));
    }
    table.newFastAppend().appendFile(writer.toDataFile()).commit();
    ids.forEach(id -> snapshotOfRecord.put(id, table.currentSnapshot().snapshotId()));
  }

  /** Expires the snapshots that added these records. */
  void expire(List<Long> ids) {
    ExpireSnapshots expiry = table.expireSnapshots();
    ids.stream().map(snapshotOfRecord::get).forEach(expiry::expireSnapshotId);
    expiry.commit();
  }
}
