package io.sourcetck.report.internal;

import static java.util.stream.Collectors.joining;

import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Effort;
import io.sourcetck.report.Environment;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Problem;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import io.sourcetck.report.Subject;
import io.sourcetck.report.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The phrases that every format shares. Each is safe for a terminal. */
final class Wording {
  private static final int MOST_REASONS = 10;

  private Wording() {}

  static Optional<RuleInfo> info(RunRecord report, String ruleId) {
    return Catalogue.version(report.catalogueVersion())
        .find(ruleId)
        .map(rule -> PythonWording.fits(report) ? PythonWording.of(rule) : rule);
  }

  static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  static String party(Problem.Party party) {
    return switch (party) {
      case FIXTURE -> "The fixture failed";
      case SETUP -> "The set-up does not allow a run";
      case KIT -> "source-tck itself failed";
      case UNFINISHED -> "The run did not finish";
    };
  }

  /** The verdict in a sentence. */
  static String gist(RunRecord report) {
    return switch (report.verdict()) {
      case CONFORMANT ->
          Glossary.notes(report).isPresent()
              ? "No rule failed, but read the notes."
              : "Every rule that applies holds.";
      case PARTIAL -> whyPartial(report.subject());
      case INCONCLUSIVE -> "The run did not judge every rule that applies. This is not a pass.";
      case NONCONFORMANT ->
          Finding.in(report).stream().anyMatch(finding -> finding.status() == Status.FAILED)
              ? "The source breaks at least one rule."
              : "Strict mode refuses waivers and notes.";
    };
  }

  private static String whyPartial(Subject subject) {
    if (subject.atLeastOnce()) {
      return "The source delivers at least once, so rows may repeat after a restart.";
    }
    return subject.readOnly()
        ? "The source could not be fed, so only some rules were tried."
        : "Every failure is waived.";
  }

  /** Whether the source did something that is worth showing in full. */
  static boolean isFinding(RuleResult rule) {
    return !rule.faults().isEmpty()
        || List.of(Status.FAILED, Status.WAIVED, Status.NOTED).contains(rule.status());
  }

  static boolean hasNeedlessWaiver(RuleResult rule) {
    return rule.status() == Status.PASSED && rule.waiver() != null;
  }

  /** A line for each waiver that matches no fault. Reports before format 3 name only its rule. */
  static List<String> unusedWaivers(RunRecord report) {
    if (report.unusedWaivers().isEmpty()) {
      return report.rules().stream()
          .filter(Wording::hasNeedlessWaiver)
          .map(rule -> Text.line(rule.id()) + ": waiver no longer needed")
          .toList();
    }
    boolean playedAll =
        report.problem() == null
            && !Judgement.isReplay(report)
            && !Judgement.isPart(report)
            && report.effort().histories() >= report.effort().plannedHistories();
    String why = playedAll ? ", so it is mistyped or no longer needed" : " in what this run played";
    return report.unusedWaivers().stream()
        .map(id -> "the waiver of " + Text.line(id) + " matches no fault" + why)
        .toList();
  }

  /** The subject, a verdict, the faults, the coverage and the count of each status. */
  static String headline(RunRecord report, Verdict verdict) {
    String faults = faults(report);
    return "%s is %s%s; %s (rules: %s)"
        .formatted(
            Text.line(report.subject().name()),
            verdict + (report.subject().atLeastOnce() ? " (at least once)" : ""),
            faults.isEmpty() ? "" : " with " + faults,
            new CoverageView(report).headline(),
            tally(report));
  }

  /** Such as "3 faults, 1 waived"; empty where the report lists none. */
  static String faults(RunRecord report) {
    List<Finding> faults =
        Finding.in(report).stream().filter(finding -> finding.fault() != null).toList();
    long waived = faults.stream().filter(fault -> fault.status() == Status.WAIVED).count();
    return faults.isEmpty()
        ? ""
        : Text.count(faults.size(), "fault", "faults")
            + (waived == 0 ? "" : ", " + waived + " waived");
  }

  static boolean isBlocked(RuleResult rule) {
    return rule.status() == Status.INCONCLUSIVE && rule.blockedBy() != null;
  }

  static String status(RuleResult rule) {
    return isBlocked(rule) ? "blocked" : lower(rule.status());
  }

  /** A sign for the status, so that colour is never the only cue. */
  static String sign(RuleResult rule) {
    return isBlocked(rule) ? "B" : sign(rule.status());
  }

  static String sign(Status status) {
    return switch (status) {
      case PASSED -> "✓";
      case FAILED -> "✕";
      case WAIVED -> "W";
      case NOTED -> "!";
      case NOT_APPLICABLE -> "–";
      case INCONCLUSIVE -> "?";
    };
  }

  /** What to say beside a rule's status, on one line; empty for a plain pass. */
  static String remark(RunRecord report, RuleResult rule) {
    if (isBlocked(rule)) {
      return Text.line("blocked by " + rule.blockedBy());
    }
    if (hasNeedlessWaiver(rule)) {
      return Text.line("waiver no longer needed: " + rule.waiver());
    }
    if (rule.status() == Status.NOT_APPLICABLE) {
      return Text.paragraph(CoverageCount.whyNot(report, rule));
    }
    return rule.faults().size() > 1
        ? Text.line(rule.faults().stream().map(Fault::id).collect(joining(", ")))
        : Text.line(Text.firstLine(rule.message()));
  }

  /** Such as "1 failed, 2 blocked, 21 passed, 17 not applicable". */
  static String tally(RunRecord report) {
    List<String> statuses = report.rules().stream().map(Wording::status).toList();
    return List.of(
            "failed", "waived", "inconclusive", "blocked", "noted", "passed", "not applicable")
        .stream()
        .filter(statuses::contains)
        .map(status -> statuses.stream().filter(status::equals).count() + " " + status)
        .collect(joining(", "));
  }

  /** What is wrong with the run itself, or limits it, as opposed to what the source did. */
  static List<String> caveats(RunRecord report) {
    List<String> flaws =
        Judgement.of(report).reasons().stream()
            .filter(reason -> reason.finding() == null)
            .skip(report.problem() == null ? 0 : 1) // The problem comes first, and is shown whole.
            .map(Judgement.Reason::text)
            .toList();
    return Stream.of(
            Glossary.earlyEnd(report).stream(), few(flaws).stream(), unusedWaivers(report).stream())
        .flatMap(lines -> lines)
        .toList();
  }

  private static List<String> few(List<String> lines) {
    if (lines.size() <= MOST_REASONS + 1) {
      return lines;
    }
    List<String> shown = new ArrayList<>(lines.subList(0, MOST_REASONS));
    shown.add("and " + (lines.size() - MOST_REASONS) + " more");
    return shown;
  }

  static String shrinking(Counterexample example) {
    return example.originalSteps() > example.steps()
        ? "shrunk from " + example.originalSteps() + " steps to " + example.steps()
        : Text.count(example.steps(), "step", "steps");
  }

  static String realism(Counterexample example) {
    if (example.sparkMakesTheseCalls()) {
      return "Spark makes this sequence of calls today.";
    }
    return example.inRealQuery() != null
        ? "This happens in a real query."
        : "The contract allows these calls; Spark does not make exactly this sequence today.";
  }

  static String versions(Environment environment) {
    return Text.line(
        "Spark %s, Scala %s, Java %s"
            .formatted(environment.spark(), environment.scala(), environment.java()));
  }

  static String run(RunRecord report) {
    String api = report.subject().api() == null ? "" : report.subject().api() + " source, ";
    String strict = report.strict() ? ", strict" : "";
    return Text.line(api + report.profile() + " profile, seed " + report.seed() + strict);
  }

  static String explored(Effort effort) {
    return String.join(
        ", ",
        effort.histories() + " of " + Text.count(effort.plannedHistories(), "history", "histories"),
        Text.count(effort.steps(), "step", "steps"),
        Text.count(effort.batches(), "batch", "batches"),
        Text.count(effort.rows(), "row", "rows"),
        Text.count(effort.restarts(), "restart", "restarts"));
  }

  static String time(Effort effort) {
    String split =
        "%s: source and Spark %s, fixture %s, kit %s"
            .formatted(
                Text.seconds(effort.sourceMillis() + effort.fixtureMillis() + effort.kitMillis()),
                Text.seconds(effort.sourceMillis()),
                Text.seconds(effort.fixtureMillis()),
                Text.seconds(effort.kitMillis()));
    return effort.shrinkMillis() == 0
        ? split
        : split + " (" + Text.seconds(effort.shrinkMillis()) + " of the whole in shrinking)";
  }
}
