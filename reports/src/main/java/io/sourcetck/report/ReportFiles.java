package io.sourcetck.report;

import io.sourcetck.report.internal.AtomicFile;
import io.sourcetck.report.internal.Badge;
import io.sourcetck.report.internal.MarkdownReport;
import io.sourcetck.report.internal.ReportJson;
import io.sourcetck.report.internal.ReportPage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Stores and loads reports. */
public final class ReportFiles {
  private ReportFiles() {}

  /**
   * Writes {@code report.json}, {@code report.html}, {@code report.md} and {@code badge.svg} into a
   * folder, which is created if need be. Each file is replaced atomically, the JSON first.
   *
   * @throws UncheckedIOException if a file cannot be written
   */
  public static void write(Report report, Path directory) {
    AtomicFile.write(directory.resolve(ReportJson.FILE_NAME), ReportJson.write(report));
    AtomicFile.write(directory.resolve("report.html"), ReportPage.render(report));
    AtomicFile.write(directory.resolve("report.md"), MarkdownReport.render(report));
    AtomicFile.write(directory.resolve("badge.svg"), Badge.render(report));
  }

  /**
   * Reads a {@code report.json}, given the file or its folder.
   *
   * @throws UncheckedIOException naming the file and the cause, if it is absent, damaged, past a
   *     limit or from a newer kit
   */
  public static Report read(Path path) {
    Path file = Files.isDirectory(path) ? path.resolve(ReportJson.FILE_NAME) : path;
    try {
      return ReportJson.read(file);
    } catch (IOException e) {
      throw new UncheckedIOException(file + ": " + e.getMessage(), e);
    }
  }
}
