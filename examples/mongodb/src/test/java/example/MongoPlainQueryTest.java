package example;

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

/** The findings that have no sure reproduction, shown with no part of the kit. */
@Timeout(120)
class MongoPlainQueryTest {
  @RegisterExtension static final PlainSpark SPARK = new PlainSpark(Map.of());
  private static final long LAST = 99;

  private final Orders orders = new Orders("orders_" + UUID.randomUUID());
  private final BsonTimestamp start = new BsonTimestamp((int) Instant.now().getEpochSecond(), 0);
  @TempDir Path folder;

  @Test
  void checkpointThatOnlyTheSessionCanReachStopsTheQuery() {
    assertThatThrownBy(() -> deliveredBy(query(folder).onTheFileSystemOf(SPARK.session())))
        .hasStackTraceContaining("No FileSystem for scheme")
        .hasStackTraceContaining("MongoOffsetStore");
  }

  @Test
  void turkishLocaleRefusesTheStartupMode() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertThatThrownBy(() -> deliveredBy(query(folder)))
          .hasStackTraceContaining("StreamingStartupMode.fromString");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void emptyOffsetFileBlocksEveryStart() throws Exception {
    PlainQuery query = query(folder);
    Files.createDirectories(query.metadata().getParent());
    Files.createFile(query.metadata());

    for (int starts = 0; starts < 2; starts++) {
      assertThatThrownBy(() -> deliveredBy(query))
          .hasStackTraceContaining("MongoOffsetStore.initialOffset");
    }
  }

  @Test
  void driverWhoseClockIsBehindRepeatsRows() throws Exception {
    insert(1);
    PlainQuery query = query(folder);
    assertThat(deliveredBy(query)).containsExactly(1L, LAST);

    assertThat(SlowDriver.run(folder, orders)).isZero();
    SlowDriver.runTwoBatches(query);

    assertThat(query.delivered("id")).containsExactly(1L, LAST, 1L, LAST);
  }

  @Test
  void startTimeAheadOfTheFirstOffsetIsIgnored() throws Exception {
    Map<String, String> inAnHour = Orders.startingAt(new BsonTimestamp(start.getTime() + 3600, 0));
    PlainQuery query =
        new PlainQuery(folder, () -> orders.stream(SPARK.session()).options(inAnHour).load());

    assertThat(deliveredBy(query)).containsExactly(LAST);
  }

  private void insert(long id) {
    orders.insert(new Document("id", id));
  }

  private PlainQuery query(Path in) {
    return new PlainQuery(
        in, () -> orders.stream(SPARK.session()).options(Orders.startingAt(start)).load());
  }

  /** The offset never stands still, so a last record, in a batch of its own, marks the end. */
  private List<Object> deliveredBy(PlainQuery query) throws Exception {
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
      return query.delivered("id");
    } finally {
      running.stop();
    }
  }
}
