package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.THROWABLE;

import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The findings that have no reproduction, and a workaround, shown with no part of the kit. */
class PaimonPlainQueryTest {
  @RegisterExtension static final PlainSpark SPARK = new PlainSpark(PaimonTable.SPARK_SETTINGS);

  @TempDir private Path folder;
  private PaimonTable table;
  private PlainQuery query;

  @BeforeEach
  void createTableWithOneRow() throws Exception {
    table = new PaimonTable(folder);
    query = new PlainQuery(folder, () -> table.stream(SPARK.session(), Map.of()));
    table.append(List.of(1L));
  }

  @Test
  void theFirstBatchCannotBeReplayedAfterAWrite() throws Exception {
    query.crashInTheNextBatch();
    table.append(List.of(2L));

    assertThatThrownBy(query::catchUp).hasStackTraceContaining("is newer than logged end offset");
  }

  @Test
  void theFirstBatchCanBeReplayedIfItsSnapshotIsNamed() throws Exception {
    Map<String, String> named = Map.of("scan.mode", "from-snapshot-full", "scan.snapshot-id", "1");
    PlainQuery fromFirst = new PlainQuery(folder, () -> table.stream(SPARK.session(), named));
    fromFirst.crashInTheNextBatch();
    table.append(List.of(2L));

    fromFirst.catchUp();

    assertThat(fromFirst.delivered("id")).containsExactly(1L, 2L);
  }

  @Test
  void theSecondBatchCannotBeReplayedOnceTheFirstSnapshotExpires() throws Exception {
    query.catchUp();
    table.append(List.of(2L));
    query.crashInTheNextBatch();
    table.expireSnapshotsBefore(2);

    assertThat(query.delivered("id")).containsExactly(1L);
    assertThatThrownBy(query::catchUp).hasStackTraceContaining("use different scan modes");
  }

  @Test
  void theSecondBatchFailsOnceTheFirstSnapshotExpires() throws Exception {
    StreamingQuery running =
        query.startAndAfterBatch(
            0,
            batch -> {
              table.append(List.of(2L));
              table.expireSnapshotsBefore(2);
            });

    assertThatThrownBy(() -> PlainQuery.finish(running))
        .hasStackTraceContaining("scan snapshotId 1 is out of available snapshotId range");
    assertThat(query.delivered("id")).containsExactly(1L);
  }

  @Test
  void aQueryThatHasReplayedABatchSkipsSnapshotsThatExpireUnread() throws Exception {
    query.catchUp();
    table.append(List.of(2L));
    query.crashInTheNextBatch();
    table.append(List.of(3L));

    PlainQuery.finish(
        query.startAndAfterBatch(
            1,
            batch -> {
              table.append(List.of(4L));
              table.expireSnapshotsBefore(4);
            }));

    assertThat(query.delivered("id")).containsExactly(1L, 2L, 4L);
  }

  @Test
  void aRestartAtLatestSkipsRowsOnceItsPlaceHasExpired() throws Exception {
    assertThat(deliveredAroundAnExpiry(Map.of("scan.mode", "latest"))).containsExactly(1L, 2L, 4L);
  }

  @Test
  void theSameRestartInTheDefaultModeRepeatsTheTable() throws Exception {
    assertThat(deliveredAroundAnExpiry(Map.of())).containsExactlyInAnyOrder(1L, 2L, 1L, 2L, 3L, 4L);
  }

  /** Only snapshots that the query has read expire, while it is down. */
  private List<Object> deliveredAroundAnExpiry(Map<String, String> options) throws Exception {
    PlainQuery restarted = new PlainQuery(folder, () -> table.stream(SPARK.session(), options));
    restarted.catchUp();
    table.append(List.of(2L));
    restarted.catchUp();
    table.append(List.of(3L));
    table.expireSnapshotsBefore(3);
    table.append(List.of(4L));
    restarted.catchUp();
    return restarted.delivered("id");
  }

  /** The stop has to land while Paimon reads a manifest, so each attempt comes a little later. */
  @Test
  void aStopDuringAReadLeavesAFailedQuery() throws Exception {
    List<Throwable> failures = new ArrayList<>();
    for (int attempt = 0; attempt < 300 && failures.isEmpty(); attempt++) {
      Path own = folder.resolve("attempt-" + attempt);
      StreamingQuery running =
          new PlainQuery(own, () -> table.stream(SPARK.session(), Map.of())).start();
      while (running.status().message().startsWith("Initializing")) {
        Thread.onSpinWait();
      }
      LockSupport.parkNanos(attempt % 50 * 100_000L);
      running.stop();
      if (running.exception().isDefined()) {
        failures.add(running.exception().get());
      }
    }

    assertThat(failures)
        .singleElement(THROWABLE)
        .hasStackTraceContaining("org.apache.paimon")
        .rootCause()
        // Paimon reads some manifests itself, and waits for a pool to read others.
        .isInstanceOfAny(ClosedByInterruptException.class, InterruptedException.class);
  }
}
