package io.sourcetck.report.internal;

import io.sourcetck.report.Report;
import java.nio.file.Path;

/** Writes the files of a report, each atomically, into a folder that is created if need be. */
public final class ReportFolder {
  public static final String PAGE = "report.html";

  private ReportFolder() {}

  /** The JSON first, since the gate reads nothing else. */
  public static void write(Report report, Path folder) {
    AtomicFile.write(folder.resolve(ReportJson.FILE_NAME), ReportJson.write(report));
    writePages(report, folder);
  }

  /** All but the JSON, which is the record of a run. */
  public static void writePages(Report report, Path folder) {
    AtomicFile.write(folder.resolve(PAGE), ReportPage.render(report));
    AtomicFile.write(folder.resolve("report.md"), MarkdownReport.render(report));
    AtomicFile.write(folder.resolve("badge.svg"), Badge.render(report));
  }
}
