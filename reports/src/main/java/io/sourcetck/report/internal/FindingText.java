package io.sourcetck.report.internal;

import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Moment;
import io.sourcetck.report.Status;
import java.util.List;
import java.util.Set;

/** One finding in full, as text: what happened, why that may be, and how to see it again. */
final class FindingText {
  private final Lines lines = new Lines();
  private final RunRecord report;
  private final Finding finding;

  private FindingText(RunRecord report, Finding finding) {
    this.report = report;
    this.finding = finding;
  }

  static String of(RunRecord report, Finding finding) {
    return new FindingText(report, finding).write();
  }

  private String write() {
    Counterexample example = finding.example();
    addHeading();
    lines.add("", finding.message());
    lines.add(finding.identity());
    lines.add(
        finding.status() == Status.PASSED ? "Waiver no longer needed: " : "Waiver: ",
        finding.waiver());
    if (example != null) {
      addExample(example);
    }
    if (Wording.isFinding(finding.rule())) {
      Wording.info(report, finding.rule().id())
          .ifPresent(info -> lines.add("Rule: ", info.meaning()));
      lines.add(finding.advice(report));
    }
    if (example != null) {
      lines.addIndented("Stack:", finding.stack());
      lines.add("Replay file: ", finding.replayFile());
      lines.addIndented("Run it again:", finding.rerun());
      lines.addIndented("As a regression test:", finding.scenario());
    }
    // A scenario in code writes no files, and names no replay file.
    if (!finding.replayFile().isEmpty()) {
      finding.reproduction().ifPresent(plain -> lines.add("Reproduction: ", plain.file()));
      lines.add("Bug report to paste into a tracker: ", finding.bugFile());
    }
    return lines.joined();
  }

  private void addHeading() {
    Counterexample example = finding.example();
    List<Finding> siblings = Finding.of(finding.rule());
    String which =
        siblings.size() == 1
            ? ""
            : "fault %s of %s, ".formatted(siblings.indexOf(finding) + 1, siblings.size());
    String shrinking = example == null ? "" : ", " + Wording.shrinking(example);
    lines.add(
        "%s %s (%sseed %s%s)"
            .formatted(Text.line(finding.rule().id()), verb(), which, report.seed(), shrinking));
  }

  private String verb() {
    return switch (finding.status()) {
      case PASSED -> "passed";
      case FAILED -> "failed";
      case WAIVED -> "failed, and is waived";
      case NOTED -> "has a note";
      case NOT_APPLICABLE -> "is not applicable";
      case INCONCLUSIVE -> "is inconclusive";
    };
  }

  private void addExample(Counterexample example) {
    addTimeline(example.timeline(), finding.fault() == null ? Set.of() : Ids.atFault(example));
    if (!example.missingIds().isEmpty()) {
      lines.add("missing: " + Ids.format(example.missingIds()));
    }
    if (!example.extraIds().isEmpty()) {
      lines.add("extra: " + Ids.format(example.extraIds()));
    }
    lines.add(Wording.realism(example));
    lines.add("In a real query: ", example.inRealQuery());
    lines.add("Related rules: ", String.join(", ", example.relatedRules()));
  }

  private void addTimeline(List<Moment> timeline, Set<Long> atFault) {
    int lastStep = timeline.stream().mapToInt(Moment::step).max().orElse(0);
    String layout = "%s %" + Integer.toString(lastStep).length() + "s %s%s%s";
    int previous = 0;
    for (Moment moment : timeline) {
      lines.add(
          layout.formatted(
              moment.failing() ? ">" : " ",
              moment.step() == previous && !moment.failing() ? "" : "" + moment.step(),
              Text.line(moment.text()),
              rows(moment, atFault),
              moment.missingIds().isEmpty()
                  ? ""
                  : " (missing " + Ids.format(moment.missingIds()) + ")"));
      previous = moment.step();
    }
  }

  private static String rows(Moment moment, Set<Long> atFault) {
    List<Long> ids = moment.ids();
    if (ids == null) {
      return "";
    }
    String rows =
        ids.isEmpty() && moment.moreIds() == 0
            ? "no rows"
            : Ids.format(ids, moment.moreIds(), atFault);
    return (moment.kind() == Moment.Kind.BATCH ? " -> " : " ") + rows;
  }
}
