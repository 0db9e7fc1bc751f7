package io.sourcetck.zoo;

import io.sourcetck.zoo.Store.Entry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The correct twins of {@link TroubleFaults}: they fail loudly, wait, or try again. */
final class LegalUnderTrouble {
  private LegalUnderTrouble() {}

  @Slow
  static class FailsWithItsFile extends HadoopFileSource {}

  @Slow
  static class TriesItsFileUntilItOpens extends HadoopFileSource {
    @Override
    Loading loading() {
      return (files, file) -> {
        while (true) {
          try {
            return whole(files, file);
          } catch (IOException e) {
            LockSupport.parkNanos(10_000_000);
          }
        }
      };
    }
  }

  @Slow
  static class ChecksTheEndMark extends ServerSource {}

  @Slow
  static class StaysBrokenUntilItsRestart extends ServerSource {
    private boolean broken;
    private long last;

    @Override
    long head() {
      check(!broken, "the connection has broken");
      try {
        last = super.head();
      } catch (UncheckedIOException e) {
        broken = true;
        check(last > 0, "the server does not answer");
      }
      return last;
    }
  }

  @Slow
  static class PollsUntilItsServerAnswers extends ServerSource {
    @Override
    long head() {
      while (true) {
        try {
          return super.head();
        } catch (UncheckedIOException e) {
          LockSupport.parkNanos(10_000_000);
        }
      }
    }
  }

  @Slow
  static class FailsOnAStaleReplica extends ReplicaSource {}

  @Slow
  static class WaitsForItsReplica extends ReplicaSource {
    @Override
    Dataset<Row> batch(long from, long to) {
      return inTask(
          replica -> {
            while (replica.endOfTheReplica() < to) {
              LockSupport.parkNanos(10_000_000);
            }
            return idsOf(replica.read(from, to)).iterator();
          });
    }
  }

  @Slow
  @With(Feature.POSITION_GAPS)
  static class CrossesAGapPageByPage extends ZooSource {
    @Override
    long head() {
      long issued = load("issued").orElse(0L);
      List<Entry> rest = store.read(issued, store.end());
      boolean inAGap = !rest.isEmpty() && rest.get(0).position() > issued + 30;
      save("issued", inAGap ? issued + 30 : store.end());
      return load("issued").orElseThrow();
    }
  }

  @Slow
  @With(Feature.EXPIRING_LINKS)
  static class RenewsItsLinks extends ZooSource {
    @Override
    Dataset<Row> batch(long from, long to) {
      return inTask(server -> idsOf(server.read(from, to)).iterator());
    }
  }
}
