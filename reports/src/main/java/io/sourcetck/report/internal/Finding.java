package io.sourcetck.report.internal;

import static java.util.Objects.requireNonNullElse;

import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Reproduction;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing to show and to judge: a fault, or a whole result that lists none, as a code hint, a
 * note and every result of release 1.0 do.
 */
public record Finding(RuleResult rule, @Nullable Fault fault) {
  private static final int LONGEST_FILE_NAME = 100;
  private static final Comparator<Finding> WORST_FIRST =
      Comparator.comparing(Finding::status).thenComparing(finding -> !finding.happensInSpark());

  /** The rule's faults, or else the result itself, whatever its status. */
  static List<Finding> of(RuleResult rule) {
    return rule.faults().isEmpty()
        ? List.of(new Finding(rule, null))
        : rule.faults().stream()
            .map(fault -> new Finding(rule, fault))
            .sorted(WORST_FIRST)
            .toList();
  }

  /** Failures, then waived ones, then notes; among each, first those that happen in Spark. */
  static List<Finding> in(RunRecord report) {
    return report.rules().stream()
        .filter(Wording::isFinding)
        .flatMap(rule -> of(rule).stream())
        .sorted(WORST_FIRST)
        .toList();
  }

  static boolean haveATimeline(RunRecord report) {
    return in(report).stream().anyMatch(finding -> finding.example() != null);
  }

  String id() {
    return fault == null ? rule.id() : fault.id();
  }

  String message() {
    return fault == null ? rule.message() : fault.message();
  }

  @Nullable String waiver() {
    return fault == null ? rule.waiver() : fault.waiver();
  }

  @Nullable Counterexample example() {
    return fault == null ? rule.counterexample() : fault.counterexample();
  }

  /** Where a rule's status and its faults disagree, the worse of the two holds. */
  Status status() {
    if (fault == null || rule.status() == Status.NOTED) {
      return rule.status();
    }
    boolean failsDespiteWaivers =
        rule.status() == Status.FAILED
            && rule.faults().stream().allMatch(each -> each.waiver() != null);
    return fault.waiver() == null || failsDespiteWaivers ? Status.FAILED : Status.WAIVED;
  }

  /** The stack, less the opening lines that the message already holds. */
  String stack() {
    Counterexample example = example();
    return example == null ? "" : Text.stackBeyond(message(), example.stackTrace());
  }

  /** The id, what it takes, and how often it comes; nothing for a result that is no fault. */
  List<Fact> identity() {
    if (fault == null) {
      return List.of();
    }
    String hint = fault.waiver() == null ? " (a waiver can name this id)" : "";
    return Fact.given(
        new Fact("Fault id", Text.line(fault.id()) + hint),
        new Fact("Needs", String.join(", ", fault.needs())),
        new Fact("Rate", requireNonNullElse(fault.rate(), "")));
  }

  /** The catalogue knows only the rule, so it never speaks for a fault. */
  List<Fact> advice(RunRecord report) {
    if (fault != null) {
      return Fact.given(
          new Fact("Likely cause", requireNonNullElse(fault.cause(), "")),
          new Fact("Cure", requireNonNullElse(fault.cure(), "")));
    }
    return Wording.info(report, rule.id()).map(this::catalogueAdvice).orElse(List.of());
  }

  private List<Fact> catalogueAdvice(RuleInfo info) {
    // An advisory rule looks for one thing, so its finding is that thing.
    boolean fits = info.basis() == Basis.ADVISORY && rule.counterexample() == null;
    return Fact.given(
        new Fact(fits ? "Likely cause" : "This rule's usual cause", info.cause()),
        new Fact(fits ? "Cure" : "Its usual cure", info.cure()));
  }

  String scenario() {
    return fault == null ? "" : Text.block(requireNonNullElse(fault.scenario(), ""));
  }

  /** Commands that work when they are pasted, whichever release stored them. */
  String rerun() {
    Counterexample example = example();
    return example == null ? "" : RerunLines.whole(example.rerun());
  }

  String replayFile() {
    Counterexample example = example();
    return example == null ? "" : Text.line(requireNonNullElse(example.replayFile(), ""));
  }

  Optional<Reproduction> reproduction() {
    return Optional.ofNullable(fault).map(Fault::reproduction);
  }

  /** The name of the fault's bug report, numbered as replay files are; empty for no fault. */
  String bugFile() {
    if (fault == null) {
      return "";
    }
    // A stored report may be anyone's, so its ids must not lead out of its folder.
    String name = Text.cap(rule.id(), LONGEST_FILE_NAME).replaceAll("[^\\w-]", "_");
    int place = rule.faults().indexOf(fault);
    return "bug-" + name + (place == 0 ? "" : "-" + (place + 1)) + ".md";
  }

  /** Where it stands on its report's page. The first of a rule has the rule's plain id. */
  String anchor() {
    int place = of(rule).indexOf(this);
    return "finding-" + Text.line(rule.id()) + (place == 0 ? "" : "-" + (place + 1));
  }

  private boolean happensInSpark() {
    Counterexample example = example();
    return example != null && (example.sparkMakesTheseCalls() || example.inRealQuery() != null);
  }
}
