package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Changes;
import io.sourcetck.junit.SourceConformanceTest;
import io.sourcetck.store.ReadyStore;

class PaimonTest extends SourceConformanceTest {
  private static final ReadyStore TABLE =
      ReadyStore.table("paimon")
          .withSessionSetting("spark.sql.catalog.{name}", "org.apache.paimon.spark.SparkCatalog")
          .withSessionSetting("spark.sql.catalog.{name}.warehouse", "{dir}")
          .withTable("{name}.default.orders")
          .withWriteOption("primary-key", "record_key,part")
          .withWriteOption("bucket", "1")
          .withWriteOption("write-only", "true")
          .withOption("path", "{dir}/default.db/orders")
          .withDelivery(Changes.Delivery.LATEST_STATE)
          .withStatement("compact", "CALL {name}.sys.compact('default.orders')")
          .withStatement(
              "expire",
              "CALL {name}.sys.expire_snapshots(table => 'default.orders', retain_max => {keep}, retain_min => 1, max_deletes => 9999)");

  private static final String OUT_OF_RANGE =
      "/threw-OutOfRangeException-in-PaimonMicroBatchStream.planInputPartitions/";

  @Override
  public Settings settings() {
    return Subjects.named("paimon", PaimonTable.SPARK_SETTINGS)
        .withLimitOption("read.stream.maxFilesPerTrigger", Integer.MAX_VALUE)
        .withLatestOption("scan.mode", "latest")
        .withWaiver(
            "interrupt-stops-cleanly/unclean-stop/interrupt",
            "An interrupted read of a manifest is wrapped in a RuntimeException")
        .withWaiver("schema-changes-are-safe/wrong-value/amount", "A widened column is cut")
        .withWaiver(
            "retention-of-unread/lost-rows/unread-expiry+restart+late-append", "It skips rows")
        .withWaiver(
            "v2-initial-offset-repeatable/initial-offset-changed/restart",
            "Each start takes the newest snapshot for the first")
        .withWaiver(
            "partitions-may-grow" + OUT_OF_RANGE + "new-partition+restart+first-batch", "The same")
        .withWaiver(
            "retention-of-committed" + OUT_OF_RANGE + "committed-expiry+restart",
            "The replay of the second batch needs the first snapshot")
        .withWaiver(
            "retention-of-committed/threw-IllegalArgumentException"
                + "-in-Preconditions.checkArgument/committed-expiry+second-plan",
            "The second batch needs the first snapshot");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return TABLE.newFixture(context);
  }
}
