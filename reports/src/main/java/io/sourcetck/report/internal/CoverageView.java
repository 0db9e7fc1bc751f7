package io.sourcetck.report.internal;

import static java.util.stream.Collectors.joining;

import io.sourcetck.report.Coverage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A report's coverage as every format words it, with each reason given once. */
final class CoverageView {
  private static final int MOST_RULES_NAMED = 3;

  /**
   * One reason, and what it concerns.
   *
   * @param names areas or rules of the catalogue, which are the kit's own words
   * @param text the reason on one line, safe for a terminal
   */
  record Line(String names, String text) {
    String joined() {
      return names + ": " + text;
    }
  }

  private final Coverage coverage;

  CoverageView(RunRecord report) {
    this(report.coverage());
  }

  CoverageView(Coverage coverage) {
    this.coverage = coverage;
  }

  /** Such as "5 of 7". */
  String count() {
    return coverage.tried().size() + " of " + coverage.areas().size();
  }

  String headline() {
    return count() + " areas tried";
  }

  /**
   * A line for each reason that an area was not tried. Where an area has several, each names the
   * rules that it concerns.
   */
  List<Line> untried() {
    return byReason(
            coverage.untried(),
            (area, remark) ->
                List.of(
                    area.unchecked().size() == 1
                        ? area.name()
                        : area.name() + " (" + String.join(", ", few(remark.rules())) + ")"))
        .entrySet()
        .stream()
        .map(group -> line(group.getValue(), group.getKey()))
        .toList();
  }

  /** Such as "core, values"; empty if no area was tried. */
  String triedNames() {
    return coverage.tried().stream().map(Coverage.Area::name).collect(joining(", "));
  }

  /** Such as "limits, retention"; empty if every area was tried. */
  String untriedNames() {
    return coverage.untried().stream().map(Coverage.Area::name).collect(joining(", "));
  }

  /** The rules that were not judged although their area was tried. */
  List<Line> unchecked() {
    Map<String, List<String>> told = untriedByReason();
    List<Line> lines = new ArrayList<>();
    byReason(coverage.tried(), (area, remark) -> remark.rules())
        .forEach(
            (reason, rules) -> {
              List<String> areas = told.get(reason);
              lines.add(
                  line(rules, areas == null ? reason : "The same as for " + areas.get(0) + "."));
            });
    return lines;
  }

  /** One limit often touches most rules, so only a few are named. */
  List<Line> runLimits() {
    return coverage.runLimits().stream()
        .map(limit -> line(few(limit.rules()), limit.text()))
        .toList();
  }

  /**
   * What belongs right under a verdict: the tried areas, the others, then the limits of the run.
   */
  List<String> sentences() {
    return Stream.of(
            Stream.of(triedNames())
                .filter(names -> !names.isEmpty())
                .map(names -> "Tried: " + names),
            untried().stream().map(line -> "Not tried: " + line.joined()),
            runLimits().stream().map(line -> "Limit of this run: " + line.joined()))
        .flatMap(lines -> lines)
        .toList();
  }

  private Map<String, List<String>> untriedByReason() {
    return byReason(coverage.untried(), (area, remark) -> List.of(area.name()));
  }

  private static Map<String, List<String>> byReason(
      List<Coverage.Area> areas, BiFunction<Coverage.Area, Coverage.Remark, List<String>> names) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (Coverage.Area area : areas) {
      for (Coverage.Remark remark : area.unchecked()) {
        groups
            .computeIfAbsent(remark.text(), reason -> new ArrayList<>())
            .addAll(names.apply(area, remark));
      }
    }
    return groups;
  }

  private static List<String> few(List<String> rules) {
    return rules.size() <= MOST_RULES_NAMED
        ? rules
        : List.of(rules.get(0) + " and " + (rules.size() - 1) + " more rules");
  }

  private static Line line(List<String> names, String text) {
    return new Line(String.join(", ", names), Text.paragraph(text));
  }
}
