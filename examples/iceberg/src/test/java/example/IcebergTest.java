package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Changes;
import io.sourcetck.junit.SourceConformanceTest;
import io.sourcetck.store.ReadyStore;
import java.util.Map;

class IcebergTest extends SourceConformanceTest {
  private static final String EXPIRE =
      "CALL {name}.system.expire_snapshots('db.orders', TIMESTAMP '{before}', %s)";
  private static final ReadyStore TABLE =
      ReadyStore.table("iceberg")
          .withSessionSetting("spark.sql.catalog.{name}", "org.apache.iceberg.spark.SparkCatalog")
          .withSessionSetting("spark.sql.catalog.{name}.type", "hadoop")
          .withSessionSetting("spark.sql.catalog.{name}.warehouse", "{dir}")
          .withTable("{name}.db.orders")
          .withOption("path", "{dir}/db/orders")
          .withOption("streaming-skip-overwrite-snapshots", "true")
          .withOption("streaming-skip-delete-snapshots", "true");
  private static final ReadyStore BARE = TABLE.withSchema("id BIGINT").without(Changes.class);
  private static final Map<String, ReadyStore> STORES =
      Map.of(
          "plain",
          TABLE
              .withStatement("expire", EXPIRE.formatted(1))
              .withStatement("compact", "CALL {name}.system.rewrite_data_files('db.orders')"),
          "spared-snapshots",
          BARE.withStatement("expire", EXPIRE.formatted(3)),
          "from-now",
          BARE.withOption("stream-from-timestamp", "{now}").withStartAtLatest(true));
  private static final String GONE =
      "/threw-IllegalStateException-in-SyncSparkMicroBatchPlanner.validateCurrentSnapshotExists/";

  @Override
  public Settings settings() {
    return Subjects.named("iceberg", IcebergTable.SPARK_SETTINGS)
        .withOptionSet("plain", Map.of())
        .withOptionSet("spared-snapshots", Map.of())
        .withOptionSet("from-now", Map.of())
        .withLimitOption("streaming-max-files-per-micro-batch", Integer.MAX_VALUE)
        .withWaiver("retention-of-unread/lost-rows/unread-expiry+empty-store", "Skipped", "plain")
        .withWaiver("retention-of-committed" + GONE + "committed-expiry+restart", "Needed", "plain")
        .withWaiver(
            "available-now-completes" + GONE + "available-now+committed-expiry",
            "Its end is counted from the first snapshot",
            "spared-snapshots")
        .withWaiver("batch-after-restart/lost-rows/restart", "The new time wins", "from-now")
        .withWaiver("batch-after-restart" + GONE + "restart", "The new time wins", "from-now")
        .withWaiver("available-now-completes/extra-rows/available-now", "No end", "from-now")
        .withWaiver(
            "metadata-uses-session-settings/threw-UnsupportedFileSystemException-in-Util.getFs/session-file-system",
            "The context's Hadoop settings are used")
        .withWaiver(
            "metadata-crash-safe/threw-MismatchedInputException-in-StreamingOffset.fromJson/metadata-crash",
            "The initial offset is written in place");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return STORES.get(context.optionSet().orElseThrow()).newFixture(context);
  }
}
