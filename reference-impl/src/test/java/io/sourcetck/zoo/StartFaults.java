package io.sourcetck.zoo;

import static io.sourcetck.zoo.Feature.LATEST_OPTION;
import static io.sourcetck.zoo.Feature.STARTS_AT_LATEST;

import io.sourcetck.reference.conformance.MeteredFileSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

/** Sources that lose their start position, or mistake the paths that they are given. */
final class StartFaults {
  private StartFaults() {}

  /** Resolves "latest" once in each instance, and saves nothing. */
  @With(LATEST_OPTION)
  abstract static class Unsaved extends ZooSource {
    private Long resolved;

    @Override
    long origin() {
      resolved = resolved != null ? resolved : startsAtLatest() ? store.end() : 0;
      return resolved;
    }
  }

  @Breaks(
      rule = "start-position-fixed",
      says = Says.LOST,
      proof = Says.NEVER_ARRIVE,
      cause = Because.START_MOVES)
  @Slow
  static class LatestIsNotSaved extends Unsaved {}

  @With(LATEST_OPTION)
  @Breaks(rule = "start-position-fixed", says = Says.LOST, cause = Because.START_MOVES)
  @Slow
  static class LatestBeatsTheCheckpoint extends ZooSource {
    private long latest;

    @Override
    void started() {
      latest = startsAtLatest() ? store.end() : 0;
    }

    @Override
    long startOf(Option<Offset> start) {
      return start.isDefined() ? Math.max(latest, super.startOf(start)) : origin();
    }
  }

  @With(STARTS_AT_LATEST)
  @Breaks(
      rule = "start-position-fixed",
      or = "batch-after-restart",
      says = Says.WRONG,
      cause = Because.STATE_OF_ONE_INSTANCE)
  @Slow
  static class FirstBatchOfAnInstanceIgnoresStart extends ZooSource {
    private boolean first = true;

    @Override
    long startOf(Option<Offset> start) {
      boolean ignore = first && !start.isEmpty() && positionOf(start.get()) < store.end();
      first = false;
      return ignore ? origin() : super.startOf(start);
    }

    @Override
    long head() {
      first = false;
      return super.head();
    }
  }

  /** Remembers the start position, and saves what {@link #stored} makes of it. */
  @With(LATEST_OPTION)
  abstract static class Garbled extends ZooSource {
    private Long live;

    abstract long stored(long position);

    @Override
    long origin() {
      if (live == null) {
        live = startsAtLatest() ? load(START).orElse(store.end()) : 0;
        if (load(START).isEmpty()) {
          save(START, stored(live));
        }
      }
      return live;
    }
  }

  @Breaks(rule = "start-position-fixed", says = Says.EXTRA, cause = Because.START_MOVES)
  @Slow
  static class SavedStartTurnsInclusive extends Garbled {
    @Override
    long stored(long position) {
      return Math.max(0, position - 1);
    }
  }

  @Breaks(rule = "start-position-fixed", says = Says.EXTRA, cause = Because.START_MOVES)
  @Slow
  static class SavedStartIsOneByte extends Garbled {
    @Override
    long stored(long position) {
      return position & 0xff;
    }
  }

  @Breaks(rule = "start-position-fixed", says = Says.LOST, cause = Because.START_MOVES)
  @Slow
  static class StartIsSavedByTheFirstGetBatch extends Unsaved {
    @Override
    long startOf(Option<Offset> start) {
      save(START, load(START).orElseGet(this::origin));
      return start.isDefined() ? super.startOf(start) : load(START).orElseThrow();
    }
  }

  /** Writes to the literal path, and looks for the file under an encoded one. */
  @Breaks(rule = "start-position-fixed", says = Says.LOST, cause = Because.PATH_AS_URI)
  @Slow
  static class EncodesTheMetadataPath extends Unsaved {
    @Override
    long origin() {
      String encoded = metadataFile(START).toUri().getRawPath();
      long origin =
          Disk.read(java.nio.file.Path.of(encoded)).map(Long::valueOf).orElseGet(super::origin);
      save(START, origin);
      return origin;
    }
  }

  @With(LATEST_OPTION)
  @Breaks(
      rule = "start-position-fixed",
      says = "URISyntaxException|Illegal character",
      cause = Because.PATH_AS_URI)
  static class ParsesTheMetadataPathAsAUri extends ZooSource {
    @Override
    Optional<Long> load(String name) {
      return Disk.read(java.nio.file.Path.of(URI.create(metadataPath).getPath(), name))
          .map(Long::valueOf);
    }
  }

  @With(LATEST_OPTION)
  @Breaks(rule = "start-position-fixed", says = "Wrong FS", cause = Because.THROWS_IN_ITS_OWN_CODE)
  @Slow
  static class OpensTheMetadataOnTheDefaultFileSystem extends ZooSource {
    @Override
    Optional<Long> load(String name) {
      Configuration cluster = new Configuration(false);
      cluster.set("fs.defaultFS", "metered:///");
      cluster.set("fs.metered.impl", MeteredFileSystem.class.getName());
      try {
        return FileSystem.get(cluster).exists(new Path(metadataPath, name))
            ? super.load(name)
            : Optional.empty();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Breaks(rule = "offset-covers-available", says = Says.STALLED, cause = Because.POLL_STANDS_STILL)
  @Slow
  static class EncodesTheDataPath extends ZooSource {
    @Override
    Store openStore(String path) {
      return Store.at(path.replace(" ", "%20"));
    }
  }

  @Breaks(rule = "offset-covers-available", says = Says.STALLED, cause = Because.POLL_STANDS_STILL)
  @Slow
  static class GlobsTheDataPath extends ZooSource {
    @Override
    long head() {
      java.nio.file.Path literal = java.nio.file.Path.of(store.path);
      return FileSystems.getDefault().getPathMatcher("glob:" + literal).matches(literal)
          ? super.head()
          : 0;
    }
  }
}
