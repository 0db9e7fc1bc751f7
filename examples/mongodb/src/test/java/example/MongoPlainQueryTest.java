package example;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.bson.BsonTimestamp;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each finding in MongoDB's connector, shown with no part of the kit. */
@Timeout(120)
class MongoPlainQueryTest {
  @RegisterExtension static final PlainSpark SPARK = new PlainSpark(Map.of());
  private static final long LAST = 99;

  private final Orders orders = new Orders("orders_" + UUID.randomUUID());
  private BsonTimestamp start = second(0);
  @TempDir Path folder;

  @Test
  void spaceInTheCheckpointStopsTheQuery() {
    assertThatThrownBy(() -> deliveredBy(query(folder.resolve("a b")), "id"))
        .hasStackTraceContaining("URISyntaxException");
  }

  @Test
  void checkpointThatOnlyTheSessionCanReachStopsTheQuery() {
    assertThatThrownBy(() -> deliveredBy(query(folder).onTheFileSystemOf(SPARK.session()), "id"))
        .hasStackTraceContaining("No FileSystem for scheme")
        .hasStackTraceContaining("MongoOffsetStore");
  }

  @Test
  void turkishLocaleRefusesTheStartupMode() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertThatThrownBy(() -> deliveredBy(query(folder), "id"))
          .hasStackTraceContaining("StreamingStartupMode.fromString");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void longInAnIntColumnIsCut() throws Exception {
    orders.insert(new Document("id", 1L).append("amount", (1L << 32) + 1));

    assertThat(deliveredBy(query(folder), "amount")).first().isEqualTo(1);
  }

  @Test
  void insertsAfterADropAreLost() throws Exception {
    insert(1);
    orders.collection.drop();
    insert(2);

    assertThat(deliveredBy(query(folder), "id")).containsExactly(1L, LAST);
  }

  @Test
  void emptyOffsetFileBlocksEveryStart() throws Exception {
    PlainQuery query = query(folder);
    Files.createDirectories(query.metadata().getParent());
    Files.createFile(query.metadata());

    for (int starts = 0; starts < 2; starts++) {
      assertThatThrownBy(() -> deliveredBy(query, "id"))
          .hasStackTraceContaining("MongoOffsetStore.initialOffset");
    }
  }

  @Test
  void startAheadOfTheFirstOffsetIsIgnored() throws Exception {
    start = second(3600);

    assertThat(deliveredBy(query(folder), "id")).containsExactly(LAST);
  }

  @Test
  void updateAndDeleteGiveARowOfNulls() throws Exception {
    insert(1);
    orders.collection.updateOne(eq("id", 1L), set("id", 2L));
    orders.collection.deleteOne(eq("id", 2L));

    assertThat(deliveredBy(query(folder), "id")).containsExactly(1L, null, LAST);
  }

  @Test
  void twoUpdatesGiveTheNewestVersionTwice() throws Exception {
    insert(1);
    orders.collection.updateOne(eq("id", 1L), set("id", 2L));
    orders.collection.updateOne(eq("id", 2L), set("id", 3L));

    assertThat(deliveredBy(query(folder), "id")).containsExactly(1L, 3L, 3L, LAST);
  }

  @Test
  void driverWhoseClockIsBehindRepeatsRows() throws Exception {
    insert(1);
    PlainQuery query = query(folder);
    assertThat(deliveredBy(query, "id")).containsExactly(1L, LAST);

    assertThat(SlowDriver.run(folder, orders)).isZero();
    SlowDriver.runTwoBatches(query);

    assertThat(query.delivered("id")).containsExactly(1L, LAST, 1L, LAST);
  }

  private static BsonTimestamp second(int fromNow) {
    return new BsonTimestamp((int) Instant.now().getEpochSecond() + fromNow, 0);
  }

  private void insert(long id) {
    orders.insert(new Document("id", id).append("amount", id));
  }

  private PlainQuery query(Path in) {
    return new PlainQuery(
        in, () -> orders.stream(SPARK.session(), "INT").options(Orders.startingAt(start)).load());
  }

  /** The offset never stands still, so a last record, in a batch of its own, marks the end. */
  private List<Object> deliveredBy(PlainQuery query, String column) throws Exception {
    Thread.sleep(1000); // The first batch then holds all that has been written.
    StreamingQuery running = query.start();
    try {
      while (running.lastProgress() == null) {
        running.awaitTermination(50);
      }
      insert(LAST);
      while (!query.delivered("id").contains(LAST)) {
        running.awaitTermination(50);
      }
      return query.delivered(column);
    } finally {
      running.stop();
    }
  }
}
