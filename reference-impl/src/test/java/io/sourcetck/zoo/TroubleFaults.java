package io.sourcetck.zoo;

import io.sourcetck.zoo.Store.Entry;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Sources that go wrong only when their store, or the way to it, misbehaves. */
final class TroubleFaults {
  private static final String IO = "io-failure-is-exact-or-fails";
  private static final String OUTAGE = "outage-is-exact-or-fails";
  private static final String STALE = "stale-read-is-exact-or-fails";

  private TroubleFaults() {}

  @Breaks(rule = IO, says = Says.LOST, cause = "swallows an IOException", proof = "never reach")
  static class SwallowsAFailedOpen extends HadoopFileSource {
    @Override
    Loading loading() {
      return (files, file) -> {
        InputStream in;
        try {
          in = files.open(file);
        } catch (IOException swallowed) {
          return new byte[0];
        }
        try (in) {
          return in.readAllBytes();
        }
      };
    }
  }

  @Breaks(rule = IO, says = Says.LOST, cause = "swallows an IOException")
  @Slow
  static class StopsAtAFailedRead extends HadoopFileSource {
    @Override
    Loading loading() {
      return (files, file) -> {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        InputStream in = files.open(file);
        try (in) {
          in.transferTo(bytes);
        } catch (IOException swallowed) {
          // What has been read will do.
        }
        return bytes.toByteArray();
      };
    }
  }

  @Breaks(rule = IO, says = Says.LOST, cause = "swallows an IOException")
  @Slow
  static class TakesAFailedStatusForNoFile extends HadoopFileSource {
    @Override
    Loading loading() {
      return (files, file) -> exists(files, file) ? whole(files, file) : new byte[0];
    }

    private static boolean exists(FileSystem files, Path file) {
      try {
        return files.getFileStatus(file).isFile();
      } catch (IOException swallowed) {
        return false;
      }
    }
  }

  @Breaks(rule = IO, says = Says.LOST, cause = "one read\\(\\) of a stream")
  @Slow
  static class OneReadFillsTheBuffer extends HadoopFileSource {
    @Override
    Loading loading() {
      return (files, file) -> {
        byte[] bytes = new byte[(int) files.getFileStatus(file).getLen()];
        try (InputStream in = files.open(file)) {
          return Arrays.copyOf(bytes, in.read(bytes));
        }
      };
    }
  }

  @Breaks(rule = OUTAGE, says = Says.LOST, cause = "end of a cut reply")
  @Slow
  static class TakesACutReplyForTheEnd extends ServerSource {
    @Override
    Swallows swallows() {
      return failure -> failure instanceof EOFException;
    }
  }

  @Breaks(rule = OUTAGE, says = Says.LOST, cause = "swallows a failure of its connection")
  @Slow
  static class TakesATimeoutForTheEnd extends ServerSource {
    @Override
    Swallows swallows() {
      return failure -> failure instanceof SocketTimeoutException;
    }
  }

  @Breaks(rule = OUTAGE, says = Says.LOST, cause = "swallows a failure of its connection")
  @Slow
  static class TakesAResetForTheEnd extends ServerSource {
    @Override
    Swallows swallows() {
      return failure -> failure.getClass() == SocketException.class;
    }
  }

  @Breaks(rule = OUTAGE, says = Says.LOST, cause = "A failure of the store")
  @Slow
  static class TakesARefusalForNoRecords extends ServerSource {
    @Override
    Swallows swallows() {
      return failure -> failure instanceof ConnectException;
    }
  }

  @Breaks(rule = OUTAGE, says = "given up on the server", cause = "The call threw")
  @Slow
  static class GivesUpOnItsServerForGood extends ServerSource {
    @Override
    long head() {
      check(load("given up").isEmpty(), "given up on the server");
      try {
        return super.head();
      } catch (UncheckedIOException e) {
        save("given up", 1);
        throw e;
      }
    }
  }

  @Breaks(rule = STALE, says = Says.LOST, cause = "too few records")
  static class ReadsWhatTheReplicaHas extends ReplicaSource {
    @Override
    Dataset<Row> batch(long from, long to) {
      return inTask(
          replica -> idsOf(replica.read(from, Math.min(to, replica.endOfTheReplica()))).iterator());
    }
  }

  @Breaks(rule = "offset-monotonic", says = "went backwards", cause = "an old head")
  @Slow
  static class PollsAnOldHead extends ReplicaSource {
    @Override
    long head() {
      return store.endOfTheReplica();
    }
  }

  @Breaks(
      rule = "positions-may-have-gaps",
      says = "No offset reached",
      cause = "for the end of its data")
  @With(Feature.POSITION_GAPS)
  static class EmptyPageIsTheEnd extends ZooSource {
    @Override
    long head() {
      long last = 0;
      for (List<Entry> page = store.read(0, 1000);
          !page.isEmpty();
          page = store.read(last, last + 1000)) {
        last = page.get(page.size() - 1).position();
      }
      return last;
    }
  }

  @Breaks(rule = "explicit-start-is-exact", says = "no such topic", cause = "no capital letter")
  @With(Feature.EXPLICIT_START)
  @Slow
  static class LowerCasesTheTopicOfItsStart extends ZooSource {
    @Override
    Map<String, String> optionsToStartAt(Store in, long id) {
      return Map.of("topic", in.name, FROM, Long.toString(positionToStartAt(in, id)));
    }

    @Override
    long origin() {
      check(
          !options.containsKey(FROM)
              || options.get("topic").toLowerCase(Locale.ROOT).equals(store.name),
          "no such topic");
      return super.origin();
    }
  }

  @Breaks(rule = "batch-exact-range", says = Says.LOST, cause = "operation expire-links")
  @With(Feature.EXPIRING_LINKS)
  @Slow
  static class TakesAnExpiredLinkForTheEnd extends ZooSource {
    @Override
    Dataset<Row> batch(long from, long to) {
      long link = store.counter("generation of links").get();
      return inTask(
          server ->
              idsOf(server.read(from, to)).stream()
                  .filter(id -> server.counter("generation of links").get() == link)
                  .iterator());
    }
  }

  @Breaks(
      rule = "metadata-uses-session-settings",
      says = "No FileSystem for scheme",
      cause = "context's Hadoop settings")
  static class OpensItsMetadataWithTheContextsSettings extends HadoopMetadataSource {
    @Override
    Configuration hadoop() {
      return spark.sparkContext().hadoopConfiguration();
    }
  }
}
