package io.sourcetck.report.internal;

import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files of a report, each atomically, into a folder that is created if need be. It never
 * replaces or deletes a file that the kit did not write.
 */
public final class ReportFolder {
  public static final String PAGE = "report.html";
  private static final String MARKDOWN = "report.md";
  private static final String BADGE = "badge.svg";
  private static final List<String> PAGES = List.of(PAGE, MARKDOWN, BADGE);

  /**
   * Where a report with faults goes when the folder can take no more. The gate does not read it.
   */
  private static final String SET_ASIDE = "report-set-aside.json";

  private ReportFolder() {}

  /** The report in this folder or file, if one can be read. */
  public static Optional<Report> reportIn(Path path) {
    try {
      return Optional.of(ReportFiles.read(path));
    } catch (UncheckedIOException noReport) {
      return Optional.empty();
    }
  }

  /** What wrote the report in this folder. */
  public static Author authorIn(Path folder) {
    return ReportJson.authorOf(jsonIn(folder));
  }

  /** Writes the report of a run. */
  public static void write(Report report, Path folder) {
    write(report, folder, Author.RUN, null);
  }

  /** The JSON first, since the gate reads nothing else. */
  public static void write(Report report, Path folder, Author author, @Nullable Path matrix) {
    replace(folder, ReportJson.write(report, author), report, matrix);
  }

  static void replace(Path folder, String json, Report report, @Nullable Path matrix) {
    OwnFiles.requireReplaceable(jsonIn(folder));
    try {
      AtomicFile.write(jsonIn(folder), json);
      writePages(report, folder, matrix);
    } catch (UncheckedIOException e) {
      giveUp(folder, e);
      throw e;
    }
  }

  /**
   * No verdict may stand in a folder that could not be written. Renaming, deleting and emptying
   * need no room, and usually make enough for the cause.
   */
  private static void giveUp(Path folder, UncheckedIOException cause) {
    try {
      if (reportIn(folder).filter(WholeRuns::hasFaults).isPresent()
          && OwnFiles.isReplaceable(folder.resolve(SET_ASIDE))) {
        Files.move(jsonIn(folder), folder.resolve(SET_ASIDE), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.write(jsonIn(folder), new byte[0]);
      for (String page : PAGES) {
        OwnFiles.delete(folder.resolve(page));
      }
      FaultFiles.delete(folder);
      leaveNote(folder, String.valueOf(cause.getMessage()));
    } catch (IOException | UncheckedIOException e) {
      cause.addSuppressed(e);
    }
  }

  /** Writes a few words in place of a report, which keep the gate shut and tell it why. */
  public static void leaveNote(Path folder, String why) {
    OwnFiles.write(jsonIn(folder), ReportJson.note(why));
  }

  /** Removes what {@link #write} wrote, and nothing else. */
  public static void delete(Path folder) {
    if (!Files.isDirectory(folder)) {
      return;
    }
    try {
      OwnFiles.delete(jsonIn(folder));
      for (String name : PAGES) {
        OwnFiles.delete(folder.resolve(name));
      }
      FaultFiles.delete(folder);
      if (!Files.isSymbolicLink(folder)) {
        Files.delete(folder);
      }
    } catch (DirectoryNotEmptyException e) {
      // Replay files stay, and so does their folder.
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot delete " + PathText.of(folder) + ": " + e, e);
    }
  }

  /** Throws an {@link UncheckedIOException} if a page would replace somebody else's file. */
  static void requireOwnPages(Path folder) {
    PAGES.forEach(page -> OwnFiles.requireReplaceable(folder.resolve(page)));
  }

  /** All but the JSON, which is the record of a run. */
  static void writePages(Report report, Path folder, @Nullable Path matrix) {
    PageLinks links = PageLinks.in(folder, report, matrix).and(FaultFiles.write(report, folder));
    OwnFiles.write(folder.resolve(PAGE), ReportPage.render(report, links));
    OwnFiles.write(folder.resolve(MARKDOWN), MarkdownReport.render(report));
    OwnFiles.write(folder.resolve(BADGE), Badge.render(report));
  }

  static Path jsonIn(Path folder) {
    return folder.resolve(ReportJson.FILE_NAME);
  }
}
