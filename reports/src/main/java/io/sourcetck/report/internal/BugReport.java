package io.sourcetck.report.internal;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Template;
import io.sourcetck.report.Connector;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Report;
import io.sourcetck.report.Reproduction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One fault as Markdown for the connector's tracker. It is for a maintainer who has never heard of
 * the kit, so it tells what was seen, and leaves out the kit's guess at a cause.
 */
final class BugReport {
  private static final Template TEMPLATE = Templates.compile("bug.md", Markdown::code);

  /** With every other part at its cap, the text stays within GitHub's 65,536 characters. */
  private static final int ROOM_FOR_STEPS = 14_000;

  private static final int TITLE = 120;

  private final Report report;
  private final Finding finding;
  private final Fault fault;
  private final Counterexample example;

  private BugReport(Report report, Finding finding, Fault fault) {
    this.report = report;
    this.finding = finding;
    this.fault = fault;
    this.example = fault.counterexample();
  }

  /** The text of each fault, by the name of its file. */
  static Map<String, String> allOf(Report original) {
    Map<String, String> texts = new HashMap<>();
    if (original.rules().stream().anyMatch(rule -> !rule.faults().isEmpty())) {
      Report report = Portable.copyOf(original);
      for (Finding finding : Finding.in(report)) {
        Fault fault = finding.fault();
        if (fault != null) {
          texts.putIfAbsent(finding.bugFile(), new BugReport(report, finding, fault).render());
        }
      }
    }
    return texts;
  }

  private String render() {
    Connector connector = report.subject().connector();
    Map<String, String> options =
        connector == null ? report.subject().options() : connector.options();
    return TEMPLATE.execute(
        Map.ofEntries(
            entry("name", name()),
            entry("symptom", symptom()),
            entry("needs", needs()),
            entry("connector", connector == null ? "" : SubjectView.withItsJar(connector)),
            entry("versions", Wording.versions(report.environment())),
            entry("api", Text.line(requireNonNullElse(report.subject().api(), ""))),
            entry("options", block(String.join("\n", SubjectView.pairs(options)))),
            entry("steps", steps()),
            entry("rule", rule()),
            entry("missing", rows(example.missingIds())),
            entry("extra", rows(example.extraIds())),
            entry("message", block(fault.message())),
            entry("rate", Text.line(requireNonNullElse(fault.rate(), ""))),
            entry("realism", Wording.realism(example)),
            entry("inRealQuery", inRealQuery()),
            entry("reproduction", finding.reproduction().map(BugReport::listing).orElse("")),
            entry("file", finding.reproduction().map(Reproduction::file).orElse("")),
            entry("stack", block(requireNonNullElse(example.stackTrace(), ""))),
            entry("kit", Text.line("source-tck " + report.environment().kit())),
            entry("id", Text.line(fault.id()))));
  }

  private String name() {
    Connector connector = report.subject().connector();
    String name =
        connector == null
            ? report.subject().name()
            : connector.className().replaceFirst("^(?:[a-z]\\w*+\\.)++(?=.)", "");
    return Text.line((name + " " + SubjectView.version(report.subject())).strip());
  }

  /** A message names offsets by their letters, so it makes the title only where no row is wrong. */
  private String symptom() {
    boolean missing = !example.missingIds().isEmpty();
    boolean extra = !example.extraIds().isEmpty();
    if (missing || extra) {
      return "a streaming read "
          + (extra ? (missing ? "gives the wrong rows" : "gives extra rows") : "misses rows");
    }
    String headline = Text.firstLine(fault.message()).replaceAll("^For \\([\\w ,-]+], |\\.$", "");
    // What follows a colon is detail, such as the message of an exception.
    String gist = headline.length() > TITLE ? headline.replaceFirst(": .*", "") : headline;
    return Markdown.code(Text.line(Text.cap(gist, TITLE)));
  }

  private String needs() {
    String needs = String.join(", ", fault.needs());
    return needs.isEmpty() ? "" : PlainSteps.quoted(Text.line(Text.cap(needs, TITLE)));
  }

  private String rule() {
    return Wording.info(report, finding.rule().id())
        .map(
            rule ->
                rule.meaning()
                    .replace("what the fixture counts", "its resources")
                    .replace("the fixture", "the user"))
        .orElse("");
  }

  /**
   * The steps that lead up to the fault matter most, so a list that is too long loses its middle.
   */
  private String steps() {
    Set<Long> atFault = Ids.atFault(example);
    List<String> steps = new ArrayList<>();
    example.timeline().forEach(moment -> steps.add(PlainSteps.of(moment, atFault)));
    int cut = 0;
    for (int size = steps.stream().mapToInt(String::length).sum(); size > ROOM_FOR_STEPS; cut++) {
      size -= steps.remove(steps.size() / 2).length();
    }
    if (cut > 0) {
      steps.add((steps.size() + 1) / 2, "(" + Text.count(cut, "step", "steps") + " left out)");
    }
    int[] number = {0};
    return steps.stream().map(step -> ++number[0] + ". " + step).collect(joining("\n"));
  }

  private String inRealQuery() {
    String seen = Text.paragraph(requireNonNullElse(example.inRealQuery(), ""));
    return seen.isEmpty()
        ? ""
        : PlainSteps.quoted(
            seen.replace("the history above is", "the steps above are").replaceFirst("\\.$", ""));
  }

  private static String listing(Reproduction reproduction) {
    return Markdown.fenced(
        reproduction.file().endsWith(".py") ? "python" : "java",
        Text.visible(reproduction.source()));
  }

  private static String rows(List<Long> ids) {
    return ids.isEmpty() ? "" : PlainSteps.rows(ids);
  }

  private static String block(String text) {
    return text.isBlank() ? "" : Markdown.fenced("text", Text.block(text));
  }
}
