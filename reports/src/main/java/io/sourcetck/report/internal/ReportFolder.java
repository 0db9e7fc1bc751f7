package io.sourcetck.report.internal;

import io.sourcetck.report.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the files of a report, each atomically, into a folder that is created if need be. */
public final class ReportFolder {
  public static final String PAGE = "report.html";

  private static final String MARKDOWN = "report.md";
  private static final String BADGE = "badge.svg";

  private ReportFolder() {}

  /** The JSON first, since the gate reads nothing else. */
  public static void write(Report report, Path folder) {
    AtomicFile.write(folder.resolve(ReportJson.FILE_NAME), ReportJson.write(report));
    writePages(report, folder);
  }

  /** Removes what {@link #write} wrote, and nothing else. */
  public static void delete(Path folder) {
    for (String name : List.of(ReportJson.FILE_NAME, PAGE, MARKDOWN, BADGE)) {
      try {
        Files.deleteIfExists(folder.resolve(name));
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot delete " + folder.resolve(name) + ": " + e, e);
      }
    }
  }

  /** All but the JSON, which is the record of a run. */
  public static void writePages(Report report, Path folder) {
    AtomicFile.write(folder.resolve(PAGE), ReportPage.render(report));
    AtomicFile.write(folder.resolve(MARKDOWN), MarkdownReport.render(report));
    AtomicFile.write(folder.resolve(BADGE), Badge.render(report));
  }
}
