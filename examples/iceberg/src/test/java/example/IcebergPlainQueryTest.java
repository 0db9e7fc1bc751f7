package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each of the kit's findings in Iceberg, shown with no part of the kit. */
class IcebergPlainQueryTest {
  @RegisterExtension static final PlainSpark SPARK = new PlainSpark(IcebergTable.SPARK_SETTINGS);
  private static final String EXPIRED = "the snapshot was expired or removed";

  @TempDir private Path folder;
  private IcebergTable table;
  private PlainQuery query;

  @BeforeEach
  void createTable() {
    table = new IcebergTable(folder);
    query = new PlainQuery(folder, () -> table.stream(SPARK.session(), Map.of()));
  }

  @Test
  void aStreamThatBeganOnAnEmptyTableSkipsAnExpiredSnapshot() throws Exception {
    query.catchUp();
    append(1);
    append(2);
    table.expire(List.of(1L));

    query.catchUp();

    assertThat(query.delivered("id")).containsExactly(2L);
  }

  @Test
  void aStreamThatBeganOnASnapshotStopsAtAnExpiredOne() throws Exception {
    append(1);
    query.catchUp();
    append(2);
    append(3);
    table.expire(List.of(1L, 2L));

    assertThatThrownBy(query::catchUp).hasStackTraceContaining(EXPIRED);
  }

  @Test
  void aQueryCannotResumeOnceTheSnapshotThatItHasReadExpires() throws Exception {
    append(1);
    query.catchUp();
    append(2);
    table.expire(List.of(1L));

    assertThatThrownBy(query::catchUp).hasStackTraceContaining(EXPIRED);
  }

  @Test
  void availableNowFailsOnceTheFirstSnapshotExpires() throws Exception {
    for (long id = 1; id <= 2; id++) {
      append(id);
      query.catchUp();
    }
    append(3);
    table.expire(List.of(1L));

    assertThatThrownBy(() -> query.runAvailableNow(batch -> {})).hasStackTraceContaining(EXPIRED);
    query.catchUp();
    assertThat(query.delivered("id")).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aStartAtTheTimeOfEachStartLosesWhatWasWrittenInBetween() throws Exception {
    PlainQuery fromNow = new PlainQuery(folder, () -> table.streamFromNow(SPARK.session()));
    for (long id : List.of(1L, 3L)) {
      StreamingQuery running = fromNow.start();
      running.processAllAvailable();
      append(id);
      PlainQuery.finish(running);
      append(id + 1);
    }

    assertThat(fromNow.delivered("id")).containsExactly(1L, 3L);
  }

  @Test
  void aStartAtTheTimeOfEachStartCannotReplayTheFirstRows() throws Throwable {
    PlainQuery fromNow = new PlainQuery(folder, () -> table.streamFromNow(SPARK.session()));
    fromNow.catchUp();
    fromNow.crashInTheNextBatch(() -> append(1));

    assertThatThrownBy(fromNow::catchUp).hasStackTraceContaining("at snapshot -1, " + EXPIRED);
  }

  @Test
  void availableNowOnAnEmptyTableGoesOnForAsLongAsRowsCome() throws Exception {
    query.runAvailableNow(
        batch -> {
          if (batch < 3) {
            append(batch + 1);
          }
        });

    assertThat(query.delivered("id")).containsExactly(1L, 2L, 3L);
  }

  @Test
  void availableNowEndsIfTheTableHasASnapshot() throws Exception {
    append(1);

    query.runAvailableNow(batch -> append(batch + 2));

    assertThat(query.delivered("id")).containsExactly(1L);
  }

  @Test
  void anEmptyInitialOffsetBlocksEveryStart() throws Exception {
    append(1);
    Files.createFile(Files.createDirectories(query.metadata().resolve("offsets")).resolve("0"));

    assertThatThrownBy(query::catchUp).hasStackTraceContaining("No content to map");
  }

  @Test
  void aCheckpointThatOnlyTheSessionCanReachStopsTheQuery() {
    assertThatThrownBy(query.onTheFileSystemOf(SPARK.session())::catchUp)
        .hasStackTraceContaining("No FileSystem for scheme")
        .hasStackTraceContaining("InitialOffsetStore");
  }

  private void append(long id) throws IOException {
    table.append(List.of(id));
  }
}
