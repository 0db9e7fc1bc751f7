package io.sourcetck.internal.cli;

import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.internal.AtomicFile;
import io.sourcetck.report.internal.MatrixPage;
import io.sourcetck.report.internal.ReportFinder;
import io.sourcetck.report.internal.ReportFolder;
import io.sourcetck.report.internal.ReportJson;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Renders stored reports again, and a matrix page for many.")
final class ReportCommand implements Runnable {
  @Parameters(
      arity = "1..*",
      paramLabel = "REPORT_OR_DIR",
      description = "A report.json, or a folder to search for them.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the pages go (default: beside each report).")
  private @Nullable Path target;

  private final PrintWriter out;
  private final Set<Path> takenFolders = new HashSet<>();

  ReportCommand(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void run() {
    List<Path> files =
        paths.stream()
            .flatMap(path -> ReportFinder.find(path).stream())
            .map(file -> file.toAbsolutePath().normalize())
            .distinct()
            .toList();
    // All are read first, so that a damaged one leaves no half-written set of pages.
    List<Report> reports = files.stream().map(ReportFiles::read).toList();
    for (int i = 0; i < files.size(); i++) {
      Path folder = folderFor(files.get(i), files.size() == 1);
      ReportFolder.writePages(reports.get(i), folder);
      out.println("Wrote " + folder.resolve(ReportFolder.PAGE));
    }
    if (reports.size() > 1) {
      Path matrix = matrixFolder().resolve("matrix.html");
      AtomicFile.write(matrix, MatrixPage.render(reports));
      out.println("Wrote " + matrix);
    }
  }

  /** A renamed report, such as old.json, gets a folder: its pages must not replace another's. */
  private Path folderFor(Path file, boolean alone) {
    Path home =
        file.endsWith(ReportJson.FILE_NAME)
            ? file.resolveSibling("")
            : file.resolveSibling(file.toFile().getName().replaceFirst("\\.json$", "") + "-pages");
    if (target == null) {
      return home;
    }
    if (alone) {
      return target;
    }
    String name = home.toFile().getName();
    Path folder = target.resolve(name);
    for (int copy = 2; !takenFolders.add(folder); copy++) {
      folder = target.resolve(name + "-" + copy);
    }
    return folder;
  }

  private Path matrixFolder() {
    if (target != null) {
      return target;
    }
    Path first = paths.get(0);
    return Files.isDirectory(first) ? first : first.resolveSibling("");
  }
}
