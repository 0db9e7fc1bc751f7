package io.sourcetck.internal.cli;

import static java.util.stream.Collectors.toSet;

import io.sourcetck.internal.run.assemble.Shards;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.Subject;
import io.sourcetck.report.internal.Author;
import io.sourcetck.report.internal.PathText;
import io.sourcetck.report.internal.ReportFinder;
import io.sourcetck.report.internal.ReportFolder;
import io.sourcetck.report.internal.ReportJson;
import io.sourcetck.report.internal.Text;
import io.sourcetck.report.internal.TextReport;
import io.sourcetck.report.internal.WholeRuns;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Makes one report of all the shards of each run.")
final class MergeCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "REPORT_OR_DIR",
      description = "A shard's report.json, or a folder to search for them.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the merged reports go (default: ${DEFAULT-VALUE}).")
  private Path target = VerifyFlags.DEFAULT_REPORTS;

  private final PrintWriter out;

  MergeCommand(PrintWriter out) {
    this.out = out;
  }

  @Override
  public Integer call() throws IOException {
    EarlierReports earlier =
        new EarlierReports(
            EarlierReports.in(
                target,
                (home, report) -> ReportFolder.authorIn(home) == Author.MERGE && !isInput(home)),
            "A later merge into this folder failed.");
    Predicate<Subject> concerned = any -> true;
    try {
      List<Path> files =
          ReportFinder.distinct(
              paths.stream().flatMap(path -> ReportFinder.find(path).stream()).toList());
      Set<String> names =
          files.stream().map(file -> ReportFiles.read(file).subject().name()).collect(toSet());
      concerned = subject -> names.contains(subject.name());
      merge(files);
      return Exit.PASSED;
    } catch (RuntimeException e) {
      doubtReportsOfRuns(concerned, e);
      throw e;
    } finally {
      earlier.reinstate(concerned.negate());
    }
  }

  private void merge(List<Path> files) {
    if (files.stream().anyMatch(file -> liesIn(target, file))) {
      throw new CommandException(
          "A report to merge lies in the folder that --out names: choose another folder.");
    }
    CommandException.onBadInput(shards -> Shards.merge(shards, target), files)
        .forEach(report -> out.println(TextReport.verdict(report)));
    out.println("Reports are in " + Text.line(PathText.of(target)));
  }

  /** A gate on this folder would take them for the merge. They are not ours to change. */
  private void doubtReportsOfRuns(Predicate<Subject> concerned, RuntimeException why)
      throws IOException {
    for (Path home :
        EarlierReports.in(
            target,
            (folder, report) ->
                report.problem() == null && concerned.test(report.subject()) && !isInput(folder))) {
      if (!Files.exists(WholeRuns.beside(home).resolve(ReportJson.FILE_NAME))) {
        ReportFolder.leaveNote(
            WholeRuns.beside(home), "A later merge into this folder failed: " + why.getMessage());
      }
    }
  }

  /** Whether the command was asked to merge this report, and not just a folder around --out. */
  private boolean isInput(Path home) {
    return paths.stream()
        .anyMatch(path -> liesIn(target, path) && (liesIn(path, home) || liesIn(home, path)));
  }

  private static boolean liesIn(Path folder, Path path) {
    return ReportFinder.identityOf(path).startsWith(ReportFinder.identityOf(folder));
  }
}
