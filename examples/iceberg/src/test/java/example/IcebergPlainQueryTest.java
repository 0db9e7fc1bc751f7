package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The findings that have no reproduction, and two workarounds, shown with no part of the kit. */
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
  void aStreamThatBeganOnASnapshotStopsAtAnExpiredOne() throws Exception {
    append(1);
    query.catchUp();
    append(2);
    append(3);
    table.expire(List.of(1L, 2L));

    assertThatThrownBy(query::catchUp).hasStackTraceContaining(EXPIRED);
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
