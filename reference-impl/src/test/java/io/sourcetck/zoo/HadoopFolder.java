package io.sourcetck.zoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Small text files on any file system, which a crash leaves whole. */
record HadoopFolder(String path, Configuration hadoop) {
  Optional<String> read(String name) {
    Path file = new Path(path, name);
    try {
      FileSystem files = file.getFileSystem(hadoop);
      if (!files.exists(file)) {
        return Optional.empty();
      }
      try (InputStream in = files.open(file)) {
        return Optional.of(new String(in.readAllBytes(), UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(String name, String text) {
    Path file = new Path(path, name);
    Path draft = file.suffix(".draft");
    try {
      FileSystem files = file.getFileSystem(hadoop);
      try (OutputStream out = files.create(draft, true)) {
        out.write(text.getBytes(UTF_8));
      }
      files.rename(draft, file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
