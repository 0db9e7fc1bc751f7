package io.sourcetck.internal.cli;

import io.sourcetck.SourceSubject;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.run.Runner;
import io.sourcetck.internal.run.StandIns;
import io.sourcetck.internal.run.TestOutcomes;
import io.sourcetck.report.Report;
import io.sourcetck.report.Verdict;
import io.sourcetck.report.internal.TextReport;
import java.io.PrintWriter;
import java.util.List;

/** The part of {@code verify} that needs Spark. Its settings come as system properties. */
final class Verification {
  static final String REPORTS = "sourcetck.reports";

  private Verification() {}

  /** Checks the subjects, prints the results, and returns the exit code. */
  static int run(VerifyFlags flags, List<String> classNames, PrintWriter out) {
    List<Report> reports =
        CommandException.onBadInput(names -> Runner.run(targetsOf(flags, names)), classNames);
    reports.forEach(report -> out.printf("%s%n%n", TextReport.summary(report)));
    if (reports.size() > 1) {
      reports.forEach(report -> out.println(TextReport.verdict(report)));
    }
    out.println("Reports are in " + System.getProperty(REPORTS));
    if (reports.stream().allMatch(TestOutcomes::isReplayThatHolds)) {
      out.println("The replayed history no longer fails. Only a whole run gives a verdict.");
      return Exit.PASSED;
    }
    return exitCode(reports.stream().map(Report::verdict).toList());
  }

  private static List<Target> targetsOf(VerifyFlags flags, List<String> classNames) {
    Environment environment = new Environment(System.getenv());
    if (flags.store.nameAStore()) {
      SourceSubject store = flags.readyStore(environment);
      return StandIns.targetsOf(store, () -> Config.of(store.settings()));
    }
    return classNames.stream().map(Subjects::load).toList().stream()
        .flatMap(
            subject ->
                StandIns.targetsOf(
                    subject,
                    () -> Config.of(flags.settings.applyTo(subject.settings(), environment)))
                    .stream())
        .toList();
  }

  static int exitCode(List<Verdict> verdicts) {
    if (verdicts.contains(Verdict.NONCONFORMANT)) {
      return Exit.VIOLATION;
    }
    return verdicts.isEmpty() || verdicts.contains(Verdict.INCONCLUSIVE)
        ? Exit.NO_VERDICT
        : Exit.PASSED;
  }
}
