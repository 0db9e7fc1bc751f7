package io.sourcetck.internal.execute.context;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.filefilter.TrueFileFilter;

/** The kit's own work on checkpoint folders. */
public final class Folders {

  private Folders() {}

  public static Path create(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The path as Spark passes it to a source: with a scheme, and not URL-encoded. */
  public static String hadoopPath(Path folder) {
    return new org.apache.hadoop.fs.Path(folder.toUri()).toString();
  }

  /** The files and folders at any depth. */
  public static Set<Path> filesIn(Path folder) {
    return FileUtils.listFilesAndDirs(folder.toFile(), TrueFileFilter.TRUE, TrueFileFilter.TRUE)
        .stream()
        .map(File::toPath)
        .filter(file -> !file.equals(folder))
        .collect(Collectors.toSet());
  }

  public static boolean holdsFiles(Path folder) {
    return Files.isDirectory(folder) && !FileUtils.listFiles(folder.toFile(), null, true).isEmpty();
  }

  /** Makes the second folder what the first is, also where the first does not exist. */
  public static void mirror(Path from, Path to) {
    try {
      FileUtils.deleteDirectory(to.toFile());
      if (Files.exists(from)) {
        FileUtils.copyDirectory(from.toFile(), to.toFile());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
