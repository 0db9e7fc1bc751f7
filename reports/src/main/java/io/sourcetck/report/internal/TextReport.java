package io.sourcetck.report.internal;

import static java.util.stream.Collectors.joining;

import io.sourcetck.report.Problem;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import java.util.List;
import java.util.Locale;

/** Reports as text for a terminal or an assertion, with no control character but the line break. */
public final class TextReport {
  private static final int PLACES_ON_A_TERMINAL = 15;
  private static final int SITUATIONS_ON_A_TERMINAL = 5;

  private final Lines lines = new Lines();
  private final RunRecord report;

  private TextReport(RunRecord report) {
    this.report = report;
  }

  /** One rule's result, with each of its faults in full. */
  public static String failure(RunRecord report, RuleResult rule) {
    if (Wording.isBlocked(rule)) {
      return Text.line(rule.id() + " was not judged: blocked by " + rule.blockedBy());
    }
    TextReport text = new TextReport(report);
    text.lines.add(
        Finding.of(rule).stream()
            .map(finding -> FindingText.of(report, finding))
            .collect(joining("\n\n")));
    if (rule.status() == Status.INCONCLUSIVE) {
      text.addProblem();
    }
    return text.lines.joined();
  }

  /** The whole report. The verdict comes again at the end, where a terminal leaves its reader. */
  public static String summary(RunRecord report) {
    TextReport text = new TextReport(report);
    if (report.problem() != null && report.effort().steps() == 0 && Finding.in(report).isEmpty()) {
      // Nothing was played, so all else would only bury the cause.
      text.lines.add(verdict(report));
      text.addProblem();
      return text.lines.joined();
    }
    text.addOpening();
    Finding.in(report).forEach(text::addFinding);
    text.addNotation();
    text.addUnchecked();
    text.addSituations();
    text.addReach();
    text.addTable();
    text.lines.add(verdict(report));
    return text.lines.joined();
  }

  /** The subject, its verdict, its faults, its coverage and the count of each status, on a line. */
  public static String verdict(RunRecord report) {
    return Wording.headline(report, report.verdict());
  }

  /** The areas that were tried, the others and the limits of the run, one a line. */
  public static List<String> coverage(RunRecord report) {
    return new CoverageView(report).sentences();
  }

  /** How much of the connector ran, on one line, where the report says. */
  public static List<String> reach(RunRecord report) {
    return ReachView.of(report.reach(), 0).stream().map(ReachView::sentence).toList();
  }

  /** How many of the possible situations came about, on one line, where the report says. */
  public static List<String> situations(RunRecord report) {
    return SituationsView.of(report.situations(), 0).stream().map(SituationsView::figure).toList();
  }

  /** The waivers that match no fault, one a line. */
  public static List<String> unusedWaivers(RunRecord report) {
    return Wording.unusedWaivers(report);
  }

  /** The verdict, then every fault and all else that keeps the report from passing. */
  public static String refusal(RunRecord report) {
    TextReport text = new TextReport(report);
    text.addOpening();
    Finding.in(report).stream()
        .filter(
            finding ->
                finding.fault() != null || finding.status() == Status.FAILED || report.strict())
        .forEach(text::addFinding);
    return text.lines.joined();
  }

  /** Why the run ended early, with the stack. */
  public static String problem(RunRecord report) {
    TextReport text = new TextReport(report);
    text.addProblem();
    return text.lines.joined();
  }

  private void addOpening() {
    lines.add(verdict(report));
    SubjectView.connector(report.subject())
        .forEach(fact -> lines.add("  " + fact.label() + ": " + fact.value()));
    Wording.caveats(report).forEach(caveat -> lines.add("  " + caveat));
    Glossary.notes(report).ifPresent(notes -> lines.add("  " + notes));
    coverage(report).forEach(sentence -> lines.add("  " + sentence));
    addProblem();
  }

  private void addFinding(Finding finding) {
    lines.add("");
    lines.add(FindingText.of(report, finding));
  }

  private void addNotation() {
    if (Finding.haveATimeline(report)) {
      lines.add("");
      lines.add("How to read a history (\">\" marks the line where the rule broke):");
      Glossary.TIMELINE.forEach(term -> lines.add("  " + term.label() + ": " + term.value()));
    }
  }

  private void addUnchecked() {
    List<CoverageView.Line> unchecked = new CoverageView(report).unchecked();
    // A replay is meant to leave most rules out.
    if (!unchecked.isEmpty() && !Judgement.isReplay(report)) {
      lines.add("");
      lines.add("Other rules that were not checked:");
      for (CoverageView.Line line : unchecked) {
        lines.add("  " + line.names());
        lines.add("    " + line.text());
      }
      lines.add(Glossary.UNTRIED + " \"source-tck rules ID\" explains a rule.");
    }
  }

  private void addSituations() {
    for (SituationsView situations :
        SituationsView.of(report.situations(), SITUATIONS_ON_A_TERMINAL)) {
      lines.add("");
      lines.add(
          situations.figure() + (situations.hasMissing() ? " These did not come about:" : ""));
      situations.missing().forEach(name -> lines.add("  " + name));
    }
  }

  private void addReach() {
    for (ReachView reach : ReachView.of(report.reach(), PLACES_ON_A_TERMINAL)) {
      lines.add("");
      lines.add(reach.sentence() + (reach.hasPlaces() ? " These never ran:" : ""));
      reach.places().forEach(place -> lines.add("  " + place));
    }
  }

  private void addTable() {
    lines.add("");
    addRow("Rule", "Status", "Checks", "");
    for (RuleResult rule : report.rules()) {
      if (rule.status() == Status.NOT_APPLICABLE) {
        continue; // It stands above, with its reason.
      }
      boolean loud = rule.status() == Status.FAILED || Wording.status(rule).equals("inconclusive");
      addRow(
          Text.line(rule.id()),
          loud ? Wording.status(rule).toUpperCase(Locale.ROOT) : Wording.status(rule),
          rule.observations() == 0 ? "-" : Long.toString(rule.observations()),
          Wording.hasNeedlessWaiver(rule) ? Wording.remark(report, rule) : "");
    }
    lines.add("");
    lines.add(Wording.versions(report.environment()) + "; " + Wording.run(report));
    lines.add("Explored " + Wording.explored(report.effort()));
    lines.add("Took " + Wording.time(report.effort()));
  }

  private void addRow(String id, String status, String checks, String remark) {
    lines.add("  %-34s  %-14s %7s  %s".formatted(id, status, checks, remark).stripTrailing());
  }

  private void addProblem() {
    Problem problem = report.problem();
    if (problem != null) {
      lines.add(Wording.party(problem.party()) + ": ", problem.message());
      lines.addIndented("Stack:", Text.stackBeyond(problem.message(), problem.stackTrace()));
    }
  }
}
