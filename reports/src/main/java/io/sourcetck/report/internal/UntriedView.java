package io.sourcetck.report.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.sourcetck.report.Coverage;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import java.util.LinkedHashMap;
import java.util.List;

/** Lays out, for the page, the rules that a run did not try: one reason at a time. */
final class UntriedView {
  record Area(String name, List<Reason> reasons) {}

  /**
   * @param blocker the finding to link to in place of the text; empty if there is none
   */
  record Reason(String text, String blocker, List<Rule> rules) {}

  record Rule(String id, String meaning) {}

  private UntriedView() {}

  /** The areas in which no rule was judged. */
  static List<Area> areas(RunRecord report) {
    return report.coverage().untried().stream()
        .map(
            area ->
                new Area(
                    area.name(),
                    area.unchecked().stream().map(remark -> reason(report, remark)).toList()))
        .toList();
  }

  /** The ids of the rules that {@link #areas} has. */
  static List<String> rulesOfAreas(RunRecord report) {
    return report.coverage().untried().stream()
        .flatMap(area -> area.unchecked().stream())
        .flatMap(remark -> remark.rules().stream())
        .toList();
  }

  /** The rules that did not apply, other than those that {@link #areas} has. */
  static List<Reason> otherRules(RunRecord report) {
    List<String> told = rulesOfAreas(report);
    return report.rules().stream()
        .filter(rule -> rule.status() == Status.NOT_APPLICABLE && !told.contains(rule.id()))
        .collect(
            groupingBy(
                rule -> CoverageCount.whyNot(report, rule),
                LinkedHashMap::new,
                mapping(RuleResult::id, toList())))
        .entrySet()
        .stream()
        .map(group -> reason(report, new Coverage.Remark(group.getValue(), group.getKey())))
        .toList();
  }

  /** The rule that blocks this one, if the page has its finding; otherwise nothing. */
  static String blockerOf(RunRecord report, RuleResult rule) {
    boolean shown =
        Wording.isBlocked(rule)
            && report.rules().stream()
                .anyMatch(other -> other.id().equals(rule.blockedBy()) && Wording.isFinding(other));
    return shown ? Text.line(requireNonNullElse(rule.blockedBy(), "")) : "";
  }

  private static Reason reason(RunRecord report, Coverage.Remark remark) {
    return new Reason(
        Text.paragraph(remark.text()),
        report.rules().stream()
            .filter(rule -> remark.rules().contains(rule.id()))
            .findFirst()
            .map(rule -> blockerOf(report, rule))
            .orElse(""),
        remark.rules().stream()
            .map(
                id ->
                    new Rule(
                        Text.line(id), Wording.info(report, id).map(RuleInfo::meaning).orElse("")))
            .toList());
  }
}
