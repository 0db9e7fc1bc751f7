package example;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.options.ExpireConfig;
import org.apache.paimon.schema.FileSystemSchemaManager;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.DataTypes;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table with a primary key, for the plain queries. It knows nothing of the kit. */
final class PaimonTable {
  static final Map<String, String> SPARK_SETTINGS =
      Map.of(
          "spark.sql.extensions",
          "org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions");

  final Path path;
  private final org.apache.paimon.fs.Path location;
  private final FileStoreTable table;

  PaimonTable(Path folder) throws Exception {
    path = folder.resolve("default.db").resolve("orders");
    location = new org.apache.paimon.fs.Path(path.toString());
    new FileSystemSchemaManager(LocalFileIO.create(), location)
        .createTable(
            Schema.newBuilder()
                .column("id", DataTypes.BIGINT())
                .column("key", DataTypes.BIGINT())
                .primaryKey("key")
                .option("bucket", "1")
                .build());
    table = FileStoreTableFactory.create(LocalFileIO.create(), location);
  }

  Dataset<Row> stream(SparkSession spark, Map<String, String> options) {
    return spark.readStream().format("paimon").options(options).load(path.toString());
  }

  void append(List<Long> ids) throws Exception {
    BatchWriteBuilder builder = table.newBatchWriteBuilder();
    try (BatchTableWrite write = builder.newWrite();
        BatchTableCommit commit = builder.newCommit()) {
      for (long id : ids) {
        write.write(GenericRow.of(id, id));
      }
      commit.commit(write.prepareCommit());
    }
  }

  private long newestSnapshot() {
    return table.latestSnapshot().map(Snapshot::id).orElse(0L);
  }

  /** The newest snapshot always stays. */
  void expireSnapshotsBefore(long id) {
    int kept = (int) Math.max(1, newestSnapshot() - id + 1);
    table
        .newExpireSnapshots()
        .config(
            ExpireConfig.builder()
                .snapshotRetainMin(kept)
                .snapshotRetainMax(kept)
                .snapshotMaxDeletes(Integer.MAX_VALUE)
                .build())
        .expire();
  }
}
