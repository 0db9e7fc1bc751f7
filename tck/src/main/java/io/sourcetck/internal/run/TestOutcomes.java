package io.sourcetck.internal.run;

import io.sourcetck.internal.config.Target;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import io.sourcetck.report.Verdict;
import io.sourcetck.report.internal.Judgement;
import io.sourcetck.report.internal.PathText;
import io.sourcetck.report.internal.ReportFolder;
import io.sourcetck.report.internal.Text;
import io.sourcetck.report.internal.TextReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the reports of one subject mean for the test of each rule, in any test framework. */
public final class TestOutcomes {
  private static final String WHOLE_RUN =
      "This concerns the whole run, and not this test's rule.\n";

  private final List<Report> reports;
  private final Target anyTarget;
  private @Nullable String sharedFailureToldBy;

  /** How a test ends. */
  public enum Kind {
    PASSES,
    FAILS,
    IS_SKIPPED
  }

  /**
   * How a test ends, and why.
   *
   * @param text says why, or is a remark on a pass
   * @param forTheWholeRun whether it fails only because some test has to tell why the run ended
   */
  public record Outcome(Kind kind, String text, boolean forTheWholeRun) {
    Outcome(Kind kind, String text) {
      this(kind, text, false);
    }
  }

  public TestOutcomes(List<Report> reports, Target anyTarget) {
    this.reports = reports;
    this.anyTarget = anyTarget;
  }

  public Outcome of(String ruleId) {
    List<String> failures = new ArrayList<>();
    List<String> skips = new ArrayList<>();
    List<String> remarks = new ArrayList<>();
    boolean held = false;
    boolean waived = false;
    boolean broken = false;
    for (Report report : reports) {
      RuleResult rule =
          report.rules().stream().filter(each -> each.id().equals(ruleId)).findFirst().orElse(null);
      String where = reports.size() > 1 ? Text.line(report.subject().name()) + ": " : "";
      if (rule == null) {
        skips.add(where + "not in the pinned catalogue");
      } else if (fails(report, rule)) {
        failures.add(where + explain(report, rule));
        broken |= !isCutShort(report, rule);
      } else if (rule.status() == Status.PASSED || rule.status() == Status.NOTED) {
        held = true;
        remarkOn(rule).ifPresent(remark -> remarks.add(where + ruleId + ": " + remark));
      } else {
        waived |= rule.status() == Status.WAIVED;
        skips.add(where + whySkipped(report, rule));
      }
    }
    if (!failures.isEmpty()) {
      return new Outcome(Kind.FAILS, String.join("\n\n", failures), !broken);
    }
    return held && !waived
        ? new Outcome(Kind.PASSES, String.join("\n", remarks))
        : new Outcome(Kind.IS_SKIPPED, String.join("\n", skips));
  }

  /** A problem that ended the run fails one test, so that its message is not buried in copies. */
  private boolean fails(Report report, RuleResult rule) {
    return switch (rule.status()) {
      case FAILED -> true;
      case WAIVED, NOTED -> report.strict();
      case PASSED, NOT_APPLICABLE -> false;
      case INCONCLUSIVE -> {
        if (report.problem() != null && sharedFailureToldBy == null) {
          sharedFailureToldBy = rule.id();
        }
        yield report.problem() == null
            ? rule.blockedBy() == null
            : rule.id().equals(sharedFailureToldBy);
      }
    };
  }

  private static boolean isCutShort(Report report, RuleResult rule) {
    return report.problem() != null && rule.status() == Status.INCONCLUSIVE;
  }

  private String explain(Report report, RuleResult rule) {
    return (isCutShort(report, rule)
                ? WHOLE_RUN + TextReport.refusal(report)
                : TextReport.failure(report, rule))
            .stripTrailing()
        + "\nReport: "
        + pageOf(report);
  }

  private static String whySkipped(Report report, RuleResult rule) {
    if (rule.status() != Status.WAIVED) {
      return Text.block(rule.message());
    }
    String faults = rule.faults().isEmpty() ? "" : "\n\n" + TextReport.failure(report, rule);
    return Text.block("Waived: " + rule.waiver()) + faults;
  }

  private static Optional<String> remarkOn(RuleResult rule) {
    if (rule.status() == Status.NOTED) {
      return Optional.of("noted (advisory). " + Text.block(rule.message()));
    }
    return Optional.ofNullable(rule.waiver())
        .map(reason -> "passes, so its waiver is no longer needed");
  }

  /**
   * Stores what may be kept of each report once only these rules were asked for, and returns the
   * verdicts as lines.
   */
  public List<String> conclude(Set<String> asked) {
    List<String> lines = new ArrayList<>();
    for (Report report : reports) {
      Report stored = AskedRules.store(report, asked, anyTarget).report();
      if (stored.rules().size() < report.rules().size()) {
        lines.add(
            Text.line(report.subject().name())
                + " has no verdict, since only "
                + Text.count(stored.rules().size(), "rule was", "rules were")
                + " asked for: "
                + pageOf(report));
      } else {
        lines.add(TextReport.verdict(stored) + ": " + pageOf(report));
        TextReport.coverage(stored).forEach(line -> lines.add("  " + line));
        TextReport.situations(stored).forEach(line -> lines.add("  " + line));
        TextReport.reach(stored).forEach(line -> lines.add("  " + line));
      }
      TextReport.unusedWaivers(report).forEach(line -> lines.add("  " + line));
    }
    return lines;
  }

  /**
   * A problem in the tear-down has failed no test, and nor has a waived fault that hid all rows.
   */
  public Optional<String> untoldProblem() {
    return reports.stream()
        .filter(
            report ->
                (report.problem() != null && sharedFailureToldBy == null)
                    || (report.verdict() == Verdict.INCONCLUSIVE
                        && Judgement.lackOfEvidence(report).isPresent()))
        .findFirst()
        .map(TextReport::refusal);
  }

  public Path folderOf(Report report) {
    return ReportStore.folderOf(anyTarget, report);
  }

  private String pageOf(Report report) {
    return PathText.of(folderOf(report).resolve(ReportFolder.PAGE));
  }

  /** Whether the report is of a replayed history that no longer fails. */
  public static boolean isReplayThatHolds(Report report) {
    return Judgement.isReplay(report)
        && report.problem() == null
        && report.rules().stream().anyMatch(rule -> rule.status() == Status.PASSED)
        && report.rules().stream()
            .noneMatch(rule -> rule.counterexample() != null || !rule.faults().isEmpty());
  }
}
