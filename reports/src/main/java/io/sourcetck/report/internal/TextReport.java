package io.sourcetck.report.internal;

import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Moment;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import io.sourcetck.report.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reports as text for a terminal or an assertion, with no control character but the line break. */
public final class TextReport {
  private static final int REMARK_WIDTH = 100;

  private final List<String> lines = new ArrayList<>();
  private final Report report;

  private TextReport(Report report) {
    this.report = report;
  }

  /** One rule's result in full: what happened, why that may be, and how to see it again. */
  public static String failure(Report report, RuleResult rule) {
    TextReport text = new TextReport(report);
    text.addResult(rule);
    return text.joined();
  }

  /** The table of rules, the effort, any problem, and the verdict. */
  public static String summary(Report report) {
    TextReport text = new TextReport(report);
    text.addTable();
    text.addProblem();
    text.addVerdict();
    return text.joined();
  }

  /** The subject, its verdict and the count of each status, on one line. */
  public static String verdict(Report report) {
    return "%s is %s (%s)"
        .formatted(Text.line(report.subject().name()), report.verdict(), Wording.tally(report));
  }

  /** The verdict, then all that keeps the report from passing. */
  public static String refusal(Report report) {
    TextReport text = new TextReport(report);
    text.addVerdict();
    text.addProblem();
    for (Judgement.Reason reason : Judgement.of(report).reasons()) {
      if (reason.verdict() == Verdict.NONCONFORMANT && reason.finding() != null) {
        text.lines.add("");
        text.addResult(reason.finding());
      }
    }
    return text.joined();
  }

  private void addResult(RuleResult rule) {
    if (Wording.isBlocked(rule)) {
      lines.add(Text.line(rule.id() + " was not judged: blocked by " + rule.blockedBy()));
      return;
    }
    Counterexample example = rule.counterexample();
    String shrinking = example == null ? "" : ", " + Wording.shrinking(example);
    lines.add(
        "%s %s (seed %s%s)".formatted(Text.line(rule.id()), verb(rule), report.seed(), shrinking));
    add("", rule.message());
    add(rule.status() == Status.PASSED ? "Waiver no longer needed: " : "Waiver: ", rule.waiver());
    if (example != null) {
      addExample(example);
    }
    if (Wording.isFinding(rule)) {
      Wording.info(report, rule.id())
          .ifPresent(
              info -> {
                add("Rule: ", info.meaning());
                add("Likely cause: ", info.cause());
                add("Cure: ", info.cure());
              });
    } else if (rule.status() == Status.INCONCLUSIVE) {
      addProblem();
    }
    if (example != null) {
      addIndented("Stack:", example.stackTrace());
      addIndented("Run it again:", example.rerun());
    }
  }

  private static String verb(RuleResult rule) {
    return switch (rule.status()) {
      case PASSED -> "passed";
      case FAILED -> "failed";
      case WAIVED -> "failed, and is waived";
      case NOTED -> "has an advisory finding";
      case NOT_APPLICABLE -> "is not applicable";
      case INCONCLUSIVE -> "is inconclusive";
    };
  }

  private void addExample(Counterexample example) {
    addTimeline(example.timeline());
    if (!example.missingIds().isEmpty()) {
      lines.add("missing: " + Ids.format(example.missingIds()));
    }
    if (!example.extraIds().isEmpty()) {
      lines.add("extra: " + Ids.format(example.extraIds()));
    }
    lines.add(Wording.realism(example));
    add("In a real query: ", example.inRealQuery());
    add("Related rules: ", String.join(", ", example.relatedRules()));
  }

  private void addTimeline(List<Moment> timeline) {
    int lastStep = timeline.stream().mapToInt(Moment::step).max().orElse(0);
    String layout = "%s %" + Integer.toString(lastStep).length() + "s %s%s";
    int previous = 0;
    for (Moment moment : timeline) {
      String step = moment.step() == previous && !moment.failing() ? "" : "" + moment.step();
      lines.add(
          layout.formatted(
              moment.failing() ? ">" : " ", step, Text.line(moment.text()), rows(moment)));
      previous = moment.step();
    }
  }

  private static String rows(Moment moment) {
    List<Long> ids = moment.ids();
    if (ids == null) {
      return "";
    }
    String rows =
        ids.isEmpty() && moment.moreIds() == 0 ? "no rows" : Ids.format(ids, moment.moreIds());
    return (moment.kind() == Moment.Kind.BATCH ? " -> " : " ") + rows;
  }

  private void addTable() {
    lines.add(Text.line(report.subject().name()) + " (" + Wording.run(report) + ")");
    lines.add(Wording.versions(report.environment()));
    lines.add("");
    addRow("Rule", "Status", "Checks", "");
    for (RuleResult rule : report.rules()) {
      boolean loud = rule.status() == Status.FAILED || Wording.status(rule).equals("inconclusive");
      String status = loud ? Wording.status(rule).toUpperCase(Locale.ROOT) : Wording.status(rule);
      String checks = rule.observations() == 0 ? "-" : Long.toString(rule.observations());
      String remark = Wording.remark(report, rule);
      if (rule.status() != Status.NOT_APPLICABLE) {
        addRow(Text.line(rule.id()), status, checks, brief(remark));
      } else if (!Judgement.isReplay(report)) {
        // In full, since no finding below says what unlocks the rule.
        addRow(Text.line(rule.id()), status, checks, remark);
      }
    }
    lines.add("");
    lines.add("Explored " + Wording.explored(report.effort()));
    lines.add("Took " + Wording.time(report.effort()));
  }

  private static String brief(String remark) {
    return remark.length() > REMARK_WIDTH ? remark.substring(0, REMARK_WIDTH) + "..." : remark;
  }

  private void addRow(String id, String status, String checks, String remark) {
    lines.add("  %-34s  %-14s %7s  %s".formatted(id, status, checks, remark).stripTrailing());
  }

  private void addProblem() {
    Problem problem = report.problem();
    if (problem != null) {
      add(Wording.party(problem.party()) + ": ", problem.message());
      addIndented("Stack:", problem.stackTrace());
    }
  }

  private void addVerdict() {
    lines.add(verdict(report));
    Wording.caveats(report).forEach(caveat -> lines.add("  " + caveat));
  }

  private void add(String label, @Nullable String text) {
    if (text != null && !text.isBlank()) {
      lines.add(label + Text.block(text).replace("\n", "\n  "));
    }
  }

  private void addIndented(String heading, @Nullable String text) {
    add(heading + "\n  ", text);
  }

  private String joined() {
    return String.join("\n", lines);
  }
}
