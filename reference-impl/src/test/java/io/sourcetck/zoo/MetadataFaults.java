package io.sourcetck.zoo;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Metadata that a crash can tear, or that is looked for on the wrong file system. */
final class MetadataFaults {
  private MetadataFaults() {}

  @Breaks(
      rule = "metadata-crash-safe",
      says = "NumberFormatException",
      cause = Because.TORN_METADATA)
  static class WritesItsMetadataInPlace extends HadoopMetadataSource {
    @Override
    void put(Path file, String text) throws IOException {
      write(file, text, true);
    }
  }

  /** Throws in two ways, which is one fault all the same. */
  @Breaks(rule = "metadata-crash-safe", says = "The file", cause = Because.TORN_METADATA)
  @Slow
  static class TellsAnEmptyFileFromHalfOfOne extends HadoopMetadataSource {
    @Override
    void put(Path file, String text) throws IOException {
      write(file, text + ";", true);
    }

    @Override
    long parse(String text) {
      if (text.isEmpty()) {
        throw new IllegalArgumentException("The file is empty");
      } else if (!text.endsWith(";")) {
        throw new IllegalStateException("The file breaks off");
      }
      return super.parse(text.replace(";", ""));
    }
  }

  @Breaks(rule = "metadata-crash-safe", says = "already exists", cause = Because.TORN_METADATA)
  @Slow
  static class LeftoverDraftBlocksTheNextWrite extends HadoopMetadataSource {
    @Override
    void put(Path file, String text) throws IOException {
      write(file.suffix(".draft"), text, false);
      fileSystem().rename(file.suffix(".draft"), file);
    }
  }

  /** Writes its start position anew at every start, and deletes the old file first. */
  @Breaks(rule = "metadata-crash-safe", says = Says.LOST, cause = Because.TORN_METADATA)
  @Slow
  static class DeletesBeforeItRenames extends HadoopMetadataSource {
    @Override
    void started() {
      load(START).ifPresent(start -> save(START, start));
    }

    @Override
    void put(Path file, String text) throws IOException {
      fileSystem().delete(file, false);
      super.put(file, text);
    }
  }

  @Breaks(
      rule = "metadata-on-any-file-system",
      says = "Wrong FS",
      cause = Because.WRONG_FILE_SYSTEM)
  static class AsksForTheDefaultFileSystem extends HadoopMetadataSource {
    @Override
    FileSystem fileSystem() throws IOException {
      return FileSystem.get(hadoop());
    }
  }

  @With(Feature.LATEST_OPTION)
  @Breaks(
      rule = "metadata-on-any-file-system",
      says = Says.WRONG + "|" + Says.STALLED,
      cause = Because.METADATA_ON_THE_LOCAL_DISK)
  @Slow
  static class KeepsItsStartOnTheLocalDisk extends ZooSource {
    @Override
    boolean isLocal() {
      return true;
    }
  }
}
