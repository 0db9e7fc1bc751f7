package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Changes;
import io.sourcetck.ability.ExplicitStart;
import io.sourcetck.ability.Operations;
import io.sourcetck.junit.SourceConformanceTest;
import io.sourcetck.store.ReadyStore;
import java.util.Map;

/** The connector's offset is the clock's second, so a record shows up to a second late. */
class MongoTest extends SourceConformanceTest {
  private static final ReadyStore ORDERS =
      ReadyStore.writer("mongodb")
          .withOption("connection.uri", Server.URL)
          .withOption("database", "example")
          .withOption("collection", "{name}")
          .withOption("change.stream.publish.full.document.only", "true")
          .withOption("change.stream.startup.mode", "timestamp")
          .withOption("change.stream.startup.mode.timestamp.start.at.operation.time", "{created}")
          .withWriteOption("change.stream.publish.full.document.only", "false")
          .withWriteOption("maxBatchSize", "1")
          .with(Changes.class, Documents::new)
          .with(
              ExplicitStart.class,
              store -> id -> Orders.startingAt(Server.timeOfInsert(store.fill("{name}"), id)))
          .with(Operations.class, store -> () -> Map.of("drop", Documents.of(store)::drop))
          .withRemoval(store -> Documents.of(store).drop());

  @Override
  public Settings settings() {
    return Settings.defaults()
        .withName("mongodb")
        .withWaiver(
            "offset-covers-available/threw-URISyntaxException-in-MongoOffsetStore.init",
            "The checkpoint's path is parsed as a URI")
        .withWaiver(
            "batch-exact-range/lost-rows/operation",
            "A batch ends where its collection was dropped")
        .withWaiver(
            "metadata-crash-safe/threw-BsonInvalidOperationException-in-MongoOffset.fromJson/metadata-crash",
            "The initial offset is written in place")
        .withWaiver(
            "changes-are-exact/extra-rows/change",
            "Each update looks up the newest version of its document")
        .withWaiver(
            "changes-are-exact/threw-IllegalStateException/delete",
            "An update of a document that is gone gives a row of nulls")
        .withWaiver(
            "metadata-uses-session-settings/threw-UnsupportedFileSystemException-in-MongoOffsetStore.init/session-file-system",
            "The context's Hadoop settings are used")
        .withWaiver("clock-may-be-behind/extra-rows/slow-clock", "The offset is the clock")
        .withWaiver(
            "zone-changes-nothing/threw-ConfigException-in-StreamingStartupMode.fromString/other-zone+another-node",
            "An option is upper-cased in the default locale")
        .withWaiver("schema-changes-are-safe/wrong-value/amount", "A long is cut to fit an int")
        .withWaiver(
            "explicit-start-is-exact/rows-before-the-start/explicit-start",
            "Only the first batch minds the start time");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return ORDERS.newFixture(context);
  }
}
