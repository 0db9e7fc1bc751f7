package io.sourcetck.zoo;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

/**
 * A correct V1 source that numbers its batches, as the file source does, and keeps where each ends
 * under its metadata path, through Hadoop.
 */
@With(Feature.LATEST_OPTION)
abstract class HadoopMetadataSource extends ZooSource {
  private Configuration hadoop;

  @Override
  long head() {
    long batches = 0;
    while (load("batch " + (batches + 1)).isPresent()) {
      batches++;
    }
    if (super.head() > endOf(batches)) {
      save("batch " + ++batches, super.head());
    }
    return batches;
  }

  @Override
  long startOf(Option<Offset> start) {
    return start.isDefined() ? positionOf(start.get()) : 0;
  }

  @Override
  List<Long> ids(long from, long to) {
    return super.ids(endOf(from), endOf(to));
  }

  private long endOf(long batch) {
    return batch == 0 ? origin() : load("batch " + batch).orElseThrow();
  }

  @Override
  final Optional<Long> load(String name) {
    Path file = new Path(metadataPath, name);
    try {
      if (!fileSystem().exists(file)) {
        return Optional.empty();
      }
      try (InputStream in = fileSystem().open(file)) {
        return Optional.of(parse(new String(in.readAllBytes(), StandardCharsets.UTF_8)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long parse(String text) {
    return Long.parseLong(text);
  }

  @Override
  final void save(String name, long value) {
    try {
      put(new Path(metadataPath, name), Long.toString(value));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void put(Path file, String text) throws IOException {
    Path draft = file.suffix(".draft");
    write(draft, text, true);
    fileSystem().rename(draft, file);
  }

  final void write(Path file, String text, boolean overwrite) throws IOException {
    try (OutputStream out = fileSystem().create(file, overwrite)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
  }

  FileSystem fileSystem() throws IOException {
    return new Path(metadataPath).getFileSystem(hadoop());
  }

  Configuration hadoop() {
    hadoop = hadoop == null ? spark.sessionState().newHadoopConf() : hadoop;
    return hadoop;
  }
}
