package io.sourcetck.reference;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files of a log: {@code <root>/partition-<n>/<from>-<until>.segment}. Paths are listed and
 * opened as they are, never globbed or decoded.
 */
final class Log {
  private static final Pattern PARTITION = Pattern.compile("partition-(\\d{1,6})");

  private final FileSystem fs;
  private final Path root;

  Log(String root, Configuration configuration) throws IOException {
    Path given = new Path(root);
    this.fs = given.getFileSystem(configuration);
    this.root = fs.makeQualified(given);
  }

  FileSystem fs() {
    return fs;
  }

  Path root() {
    return root;
  }

  Path folder(int partition) {
    return new Path(root, "partition-" + partition);
  }

  Path file(int partition, Segment segment) {
    return new Path(folder(partition), segment.fileName());
  }

  int partitions() throws IOException {
    return names(root)
        .map(PARTITION::matcher)
        .filter(Matcher::matches)
        .mapToInt(name -> Integer.parseInt(name.group(1)) + 1)
        .max()
        .orElse(0);
  }

  /** Every segment file, by position. Until a rewrite has removed its input, some overlap. */
  List<Segment> segments(int partition) throws IOException {
    return names(folder(partition))
        .flatMap(name -> Segment.named(name).stream())
        .sorted(Comparator.comparingLong(Segment::from).thenComparingLong(s -> -s.until()))
        .toList();
  }

  /** The position of a partition's oldest record that has not expired. */
  long first(int partition) throws IOException {
    return segments(partition).stream().mapToLong(Segment::from).min().orElse(0);
  }

  long end(int partition) throws IOException {
    return segments(partition).stream().mapToLong(Segment::until).max().orElse(0);
  }

  LogOffset first() throws IOException {
    return eachPartition(this::first);
  }

  LogOffset end() throws IOException {
    return eachPartition(this::end);
  }

  private LogOffset eachPartition(PositionOf position) throws IOException {
    long[] positions = new long[partitions()];
    for (int partition = 0; partition < positions.length; partition++) {
      positions[partition] = position.of(partition);
    }
    return new LogOffset(positions);
  }

  private Stream<String> names(Path folder) throws IOException {
    return Arrays.stream(fs.listStatus(folder)).map(status -> status.getPath().getName());
  }

  private interface PositionOf {
    long of(int partition) throws IOException;
  }
}
