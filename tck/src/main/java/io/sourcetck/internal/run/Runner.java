package io.sourcetck.internal.run;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.guard.RunProblem;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Problem.Party;
import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs targets one at a time, since they share the JVM's Spark context, and writes their reports.
 */
public final class Runner {
  private static final Problem UNFINISHED =
      new Problem(
          Party.UNFINISHED,
          "The run has not finished: it is still going on, or its JVM died.",
          null);

  private Runner() {}

  /**
   * Returns a report for each target; with a replay file, for those that it belongs to.
   *
   * @throws IllegalArgumentException if two targets share a folder, or the replay file is wrong
   */
  public static synchronized List<Report> run(List<Target> all) {
    List<Target> targets = all.stream().filter(Runner::isWanted).toList();
    if (targets.isEmpty()) {
      throw new IllegalArgumentException(
          "The replay file is for an option set or an API that the subject does not have");
    }
    Set<String> folders = new HashSet<>();
    for (Target target : targets) {
      if (!folders.add(folderOf(target).toString().toLowerCase(Locale.ROOT))) {
        throw new IllegalArgumentException(
            "Two subjects are named " + target.name() + ": tell them apart with Settings.withName");
      }
    }
    // Should the JVM die, no subject may be left with the report of an earlier run.
    targets.forEach(
        target ->
            write(
                target,
                new ReportAssembly(target, new Exploration(target), Instant.now()),
                UNFINISHED));
    return targets.stream().map(Runner::run).toList();
  }

  private static boolean isWanted(Target target) {
    return replayOf(target)
        .map(
            file ->
                Objects.equals(file.optionSet(), target.optionSet())
                    && (file.api() == target.api() || target.config().get(Config.APIS).size() == 1))
        .orElse(true);
  }

  private static Optional<ReplayFile> replayOf(Target target) {
    return target.config().get(Config.REPLAY).map(ReplayFile::read);
  }

  private static Report run(Target target) {
    Exploration exploration = new Exploration(target);
    ReportAssembly assembly = new ReportAssembly(target, exploration, Instant.now());
    Problem problem = null;
    try {
      assembly.readCode();
      exploration.run(replayOf(target).map(ReplayFile::history).orElse(null));
    } catch (RunProblem e) {
      problem = e.problem();
    } catch (Exception | LinkageError | AssertionError | VirtualMachineError e) {
      problem = RunProblem.kit(e).problem();
    }
    return write(target, assembly, problem);
  }

  private static Report write(Target target, ReportAssembly assembly, @Nullable Problem problem) {
    Report report = assembly.report(problem);
    Path folder = folderOf(target);
    try {
      ReportFiles.write(report, folder);
      // Replay files of earlier runs stay, so that one can still be run after a fix.
      for (Map.Entry<String, ReplayFile> replay : assembly.replayFiles().entrySet()) {
        replay.getValue().write(folder.resolve(replay.getKey()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write the report to " + folder + ": " + e, e);
    }
    return report;
  }

  static Path folderOf(Target target) {
    return Targets.folderOf(target.config(), target.name());
  }
}
