package io.sourcetck.report.internal;

import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the pages of stored reports, and for several a matrix that links to them and back. */
public final class Site {
  private static final String MATRIX = "matrix.html";

  private Site() {}

  /** Writes each report's pages beside it, and the matrix into this folder. Returns the pages. */
  public static List<Path> beside(List<Path> files, Path matrixFolder) {
    Map<Path, Report> pages = new LinkedHashMap<>();
    read(files).forEach((file, report) -> pages.put(homeOf(file), report));
    Path matrix = files.size() > 1 ? matrixFolder.resolve(MATRIX) : null;
    Optional.ofNullable(matrix).ifPresent(OwnFiles::requireReplaceable);
    pages.keySet().forEach(ReportFolder::requireOwnPages);
    pages.forEach((folder, report) -> ReportFolder.writePages(report, folder, matrix));
    return finish(pages, matrix);
  }

  /**
   * Writes a folder that stands alone, with the JSON and each fault's files. Returns the pages.
   *
   * @throws UncheckedIOException before anything is written, if that would lose a file or a record
   */
  public static List<Path> copyTo(List<Path> files, Path site) {
    Path matrix = files.size() > 1 ? site.resolve(MATRIX) : null;
    Optional.ofNullable(matrix).ifPresent(OwnFiles::requireReplaceable);
    Map<Path, Report> reports = read(files);
    Map<Path, Report> pages = new LinkedHashMap<>();
    List<Runnable> writes = new ArrayList<>();
    reports.forEach(
        (file, stored) -> {
          Path folder =
              matrix == null ? site : freeFolder(site, file, reports.keySet(), pages.keySet());
          Report report = Portable.copyOf(stored);
          pages.put(folder, report);
          if (holds(folder, file)) {
            ReportFolder.requireOwnPages(folder);
            writes.add(() -> ReportFolder.writePages(stored, folder, matrix));
          } else {
            WholeRuns.requireRoom(folder, report, Author.REPORT);
            writes.add(() -> copyReplayFiles(stored, file.resolveSibling(""), folder));
            writes.add(() -> ReportFolder.write(report, folder, Author.REPORT, matrix));
          }
        });
    writes.forEach(Runnable::run);
    return finish(pages, matrix);
  }

  private static boolean holds(Path folder, Path file) {
    return ReportFinder.identityOf(ReportFolder.jsonIn(folder))
        .equals(ReportFinder.identityOf(file));
  }

  /** All are read first, so that a damaged one leaves no half-written set of pages. */
  private static Map<Path, Report> read(List<Path> files) {
    Map<Path, Report> reports = new LinkedHashMap<>();
    files.forEach(file -> reports.put(file.toAbsolutePath().normalize(), ReportFiles.read(file)));
    return reports;
  }

  private static List<Path> finish(Map<Path, Report> pages, @Nullable Path matrix) {
    List<Path> written = new ArrayList<>();
    pages.keySet().forEach(folder -> written.add(folder.resolve(ReportFolder.PAGE)));
    if (matrix != null) {
      List<MatrixPage.Entry> entries = new ArrayList<>();
      pages.forEach(
          (folder, report) ->
              entries.add(
                  new MatrixPage.Entry(
                      report,
                      PathText.link(
                          matrix.resolveSibling(""), folder.resolve(ReportFolder.PAGE)))));
      AtomicFile.write(matrix, MatrixPage.render(entries));
      written.add(matrix);
    }
    return written;
  }

  /** A renamed report, such as old.json, gets a folder: its pages must not replace another's. */
  private static Path homeOf(Path file) {
    Path folder = file.resolveSibling("");
    return file.endsWith(ReportJson.FILE_NAME)
        ? folder
        : PathText.child(
            folder, PathText.of(file.getFileName()).replaceFirst("\\.json$", "") + "-pages");
  }

  private static Path freeFolder(Path site, Path file, Set<Path> files, Set<Path> taken) {
    Path home = WholeRuns.wholeOf(file).map(Site::homeOf).orElse(homeOf(file));
    String name =
        (home.getNameCount() == 0 ? "report" : PathText.of(home.getFileName()))
            + (home.equals(homeOf(file)) ? "" : "-partial");
    for (int copy = 1; ; copy++) {
      Path folder = PathText.child(site, copy == 1 ? name : name + "-" + copy);
      if (!taken.contains(folder)
          && files.stream().noneMatch(other -> !other.equals(file) && holds(folder, other))) {
        return folder;
      }
    }
  }

  private static void copyReplayFiles(Report report, Path from, Path to) {
    for (String name : PageLinks.in(from, report, null).files()) {
      try {
        if (!name.equals(ReportJson.FILE_NAME)
            && !ReportFinder.identityOf(from).equals(ReportFinder.identityOf(to))) {
          Files.copy(
              from.resolve(name),
              Files.createDirectories(to).resolve(name),
              StandardCopyOption.REPLACE_EXISTING);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(
            "Cannot write " + PathText.of(to.resolve(name)) + ": " + e, e);
      }
    }
  }
}
