package io.sourcetck.reference;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Writes a file under a hidden name and then renames it, so that it is seen whole or not at all.
 */
final class AtomicFile {
  private AtomicFile() {}

  /** Produces the bytes of a file. */
  interface Content {
    void writeTo(DataOutputStream out) throws IOException;
  }

  static void write(FileSystem fs, Path file, Content content) throws IOException {
    Path temporary = new Path(file.getParent(), "." + UUID.randomUUID() + ".tmp");
    try {
      try (var out = new DataOutputStream(new BufferedOutputStream(fs.create(temporary, false)))) {
        content.writeTo(out);
      }
      if (fs.exists(file) || !fs.rename(temporary, file)) {
        throw new IOException("Cannot create " + file + ". Is another writer at work?");
      }
    } catch (IOException | RuntimeException e) {
      fs.delete(temporary, false);
      throw e;
    }
  }
}
