package io.sourcetck.zoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A correct V1 source that reads the file of a durable store through Hadoop. */
@With(Feature.DURABLE)
abstract class HadoopFileSource extends ZooSource {
  private static final Configuration HADOOP = new Configuration();

  /** How a task gets the file's bytes. */
  interface Loading extends Serializable {
    byte[] of(FileSystem files, Path file) throws IOException;
  }

  static byte[] whole(FileSystem files, Path file) throws IOException {
    try (InputStream in = files.open(file)) {
      return in.readAllBytes();
    }
  }

  Loading loading() {
    return HadoopFileSource::whole;
  }

  @Override
  long head() {
    return idsIn(store.path, (files, file) -> files.exists(file) ? whole(files, file) : new byte[0])
        .size();
  }

  @Override
  Dataset<Row> batch(long from, long to) {
    Loading loading = loading();
    return inTask(
        any ->
            from >= to
                ? Collections.emptyIterator()
                : idsIn(any.path, loading).stream().limit(to).skip(from).iterator());
  }

  /** A number counts once a space or a line break has ended it. */
  private static List<Long> idsIn(String folder, Loading loading) {
    try {
      String text =
          new String(loading.of(FileSystem.getLocal(HADOOP), new Path(folder, Store.FILE)), UTF_8);
      return Pattern.compile("(\\d+)\\s")
          .matcher(text)
          .results()
          .map(id -> Long.valueOf(id.group(1)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
