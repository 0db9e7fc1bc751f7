package io.sourcetck.internal.run;

import io.sourcetck.SourceSubject;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.config.Targets;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Problem.Party;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.internal.ReportFolder;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * Leaves an INCONCLUSIVE report for a subject whose settings are refused, so that a build that
 * ignores test failures cannot pass the gate on an earlier report, or on other subjects' reports.
 */
public final class WrongSettings {
  private static final String PREFIX = "The settings are wrong: ";

  private WrongSettings() {}

  /** The subject's targets. What the settings throw is put in a report, and thrown again. */
  public static List<Target> targetsOf(SourceSubject subject, Supplier<Config> settings) {
    Target standIn = Targets.standIn(subject, Config.defaults());
    removeEarlierComplaint(standIn.folder());
    try {
      Config config = settings.get();
      standIn = Targets.standIn(subject, config);
      removeEarlierComplaint(standIn.folder());
      return Targets.of(subject, config);
    } catch (RuntimeException e) {
      Runner.writeUnplayed(standIn, new Problem(Party.SETUP, PREFIX + e, null));
      throw e;
    }
  }

  /** Mended settings may name another folder, and then no run would replace this one. */
  private static void removeEarlierComplaint(Path folder) {
    try {
      Problem problem = ReportFiles.read(folder).problem();
      if (problem != null && problem.message().startsWith(PREFIX)) {
        ReportFolder.delete(folder);
      }
    } catch (UncheckedIOException noReport) {
      // Then there is no complaint either.
    }
  }
}
