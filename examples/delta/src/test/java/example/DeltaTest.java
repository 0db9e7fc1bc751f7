package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Changes.Delivery;
import io.sourcetck.junit.SourceConformanceTest;
import io.sourcetck.store.ReadyStore;
import java.util.Map;

class DeltaTest extends SourceConformanceTest {
  private static final ReadyStore PLAIN =
      ReadyStore.table("delta")
          .withWriteOption("delta.enableTypeWidening", "true")
          .withStatement("compact", "OPTIMIZE {table}");
  private static final ReadyStore MAPPED =
      PLAIN.withWriteOption("delta.columnMapping.mode", "name");
  private static final ReadyStore FEED =
      MAPPED
          .withWriteOption("delta.enableChangeDataFeed", "true")
          .withOption("readChangeFeed", "true")
          .withDelivery(Delivery.EVERY_CHANGE)
          .withRetractions("_change_type IN ('delete', 'update_preimage')");
  private static final String ANEW = "Each instance works out 'latest' anew";
  private static final String NOT_THERE_YET =
      "start-position-fixed/threw-IllegalStateException-in-SnapshotManagement.throwNonExistentVersionError/latest+restart+first-batch";

  @Override
  public Settings settings() {
    return Subjects.named("delta", DeltaTable.SPARK_SETTINGS)
        .withOptionSet("plain", Map.of())
        .withOptionSet("skip-changes", Map.of("skipChangeCommits", "true"))
        .withOptionSet("change-feed", Map.of())
        .withLimitOption("maxFilesPerTrigger", Integer.MAX_VALUE)
        .withLatestOption("startingVersion", "latest")
        .withWaiver("start-position-fixed/lost-rows/latest+restart+first-batch", ANEW, "plain")
        .withWaiver(NOT_THERE_YET, ANEW, "skip-changes")
        .withWaiver(NOT_THERE_YET, ANEW, "change-feed")
        .withWaiver(
            "schema-changes-are-safe/wrong-columns/schema-change+same-dataframe",
            "A widened column is read as the narrow one that the query declares");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return Map.of("plain", PLAIN, "skip-changes", MAPPED, "change-feed", FEED)
        .get(context.optionSet().orElseThrow())
        .newFixture(context);
  }
}
