package io.sourcetck.report.internal;

import static io.sourcetck.report.internal.Fact.given;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.samskivert.mustache.Template;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Report;
import io.sourcetck.report.Reproduction;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report as one HTML page that needs no script and no network. */
public final class ReportPage {
  private static final Template TEMPLATE = Templates.markup("report.html");

  private static final int PLACES = 500;
  private static final int SITUATIONS = 100;

  record Trouble(String party, String message, String stack) {}

  record Card(
      String anchor,
      Row rule,
      String sign,
      String status,
      String meaningOfStatus,
      String headline,
      String detail,
      List<Fact> identity,
      List<Example> example,
      List<Fact> advice,
      List<File> files,
      String bugReport) {}

  /** A file of a fault, which is linked only if it lies beside the page. */
  record File(String label, String name, boolean here, String remark) {}

  record Example(
      String shrinking,
      List<TimelineView.Line> timeline,
      List<Fact> effects,
      String stack,
      String rerun,
      String scenario) {}

  record Row(
      String id,
      String sign,
      String status,
      String meaning,
      String basis,
      String checks,
      String remark,
      String blocker,
      boolean finding) {}

  record Area(String title, List<Row> rows) {}

  private final Report report;
  private final PageLinks links;
  private final Map<String, String> bugReports;

  private ReportPage(Report report, PageLinks links) {
    this.report = report;
    this.links = links;
    this.bugReports = BugReport.allOf(report);
  }

  /** The whole file, with no link to another. */
  public static String render(Report report) {
    return render(report, PageLinks.NONE);
  }

  static String render(Report report, PageLinks links) {
    return TEMPLATE.execute(new ReportPage(Redactor.publishable(report), links).model());
  }

  private Map<String, Object> model() {
    List<Card> findings = Finding.in(report).stream().map(this::card).toList();
    CoverageView coverage = new CoverageView(report);
    List<UntriedView.Reason> skipped = UntriedView.otherRules(report);
    return Map.ofEntries(
        entry("name", Text.line(report.subject().name())),
        entry("verdict", Wording.lower(report.verdict())),
        entry("connector", SubjectView.connector(report.subject())),
        entry("faults", Wording.faults(report)),
        entry("tried", coverage.headline()),
        entry("untriedNames", coverage.untriedNames()),
        entry("triedNames", coverage.triedNames()),
        entry("untried", UntriedView.areas(report)),
        entry("untriedMeans", Glossary.UNTRIED),
        entry("notes", Glossary.notes(report).orElse("")),
        entry("hasTimeline", Finding.haveATimeline(report)),
        entry("notation", Glossary.TIMELINE),
        entry("matrix", links.matrix()),
        entry("hasJson", links.files().contains(ReportJson.FILE_NAME)),
        entry("runLimits", coverage.runLimits()),
        entry("gist", Wording.gist(report)),
        entry("tally", Wording.tally(report)),
        entry("run", Wording.run(report)),
        entry("versions", Wording.versions(report.environment())),
        entry("caveats", Wording.caveats(report)),
        entry("trouble", Stream.ofNullable(report.problem()).map(ReportPage::trouble).toList()),
        entry("hasFindings", !findings.isEmpty()),
        entry("findings", findings),
        entry("areas", areas()),
        entry("hasSkipped", !skipped.isEmpty()),
        entry("skipped", skipped),
        entry("situations", SituationsView.of(report.situations(), SITUATIONS)),
        entry("reach", ReachView.of(report.reach(), PLACES)),
        entry("facts", facts()));
  }

  private static Trouble trouble(Problem problem) {
    return new Trouble(
        Wording.party(problem.party()),
        problem.message(),
        Text.stackBeyond(problem.message(), problem.stackTrace()));
  }

  private Card card(Finding finding) {
    return new Card(
        finding.anchor(),
        row(finding.rule()),
        Wording.sign(finding.status()),
        Wording.lower(finding.status()),
        finding.status() == Status.NOTED ? Glossary.NOTE : "",
        Text.firstLine(finding.message()),
        finding.message().strip().lines().skip(1).collect(joining("\n")),
        Stream.concat(
                finding.identity().stream(),
                given(new Fact("Waiver", or(finding.waiver()))).stream())
            .toList(),
        Stream.ofNullable(finding.example()).map(example -> example(finding, example)).toList(),
        finding.advice(report),
        files(finding),
        bugReports.getOrDefault(finding.bugFile(), ""));
  }

  private List<File> files(Finding finding) {
    return Stream.of(
            file(
                "Reproduction",
                finding.reproduction().map(Reproduction::file).orElse(""),
                "a plain query that shows the fault"),
            file("Bug report", finding.bugFile(), "for the connector's tracker"),
            file("Replay file", finding.replayFile(), "this history, for the kit to play"))
        .filter(file -> !file.name().isEmpty())
        .toList();
  }

  private File file(String label, String name, String purpose) {
    boolean here = links.files().contains(name);
    boolean taken = !here && !links.equals(PageLinks.NONE) && !name.endsWith(".json");
    return new File(
        label,
        name,
        here,
        taken ? "not written, since a changed or foreign file has this name" : purpose);
  }

  private Example example(Finding finding, Counterexample example) {
    return new Example(
        Wording.shrinking(example),
        TimelineView.of(example, finding.fault() != null),
        given(
            new Fact("Missing rows", ids(example.missingIds())),
            new Fact("Extra rows", ids(example.extraIds())),
            new Fact("In a real query", or(example.inRealQuery())),
            new Fact("Can it happen?", Wording.realism(example)),
            new Fact("Related rules", Text.line(String.join(", ", example.relatedRules())))),
        finding.stack(),
        finding.rerun(),
        finding.scenario());
  }

  private List<Area> areas() {
    List<String> untried = UntriedView.rulesOfAreas(report);
    return report.rules().stream()
        .filter(rule -> rule.status() != Status.NOT_APPLICABLE && !untried.contains(rule.id()))
        .sorted(
            Comparator.comparing(
                rule ->
                    Wording.info(report, rule.id()).map(RuleInfo::area).orElse(CoverageArea.CORE)))
        .collect(groupingBy(this::area, LinkedHashMap::new, mapping(this::row, toList())))
        .entrySet()
        .stream()
        .map(area -> new Area(area.getKey(), area.getValue()))
        .toList();
  }

  private String area(RuleResult rule) {
    return Wording.info(report, rule.id()).map(RuleInfo::heading).orElse("Not in the catalogue");
  }

  private Row row(RuleResult rule) {
    Optional<RuleInfo> info = Wording.info(report, rule.id());
    boolean finding = Wording.isFinding(rule);
    return new Row(
        Text.line(rule.id()),
        Wording.sign(rule),
        Wording.status(rule),
        info.map(RuleInfo::meaning).orElse(""),
        info.map(known -> Wording.lower(known.basis())).orElse(""),
        Text.count(rule.observations(), "check", "checks"),
        finding && rule.faults().size() <= 1 ? "" : Wording.remark(report, rule),
        UntriedView.blockerOf(report, rule),
        finding);
  }

  private List<Fact> facts() {
    return given(
        new Fact("Subject", SubjectView.className(report.subject())),
        new Fact("Module", Text.line(or(report.subject().module()))),
        new Fact("Option set", Text.line(or(report.subject().optionSet()))),
        new Fact("Options", String.join("\n", SubjectView.pairs(report.subject().options()))),
        new Fact("Started", Text.line(report.startedAt())),
        new Fact("Explored", Wording.explored(report.effort())),
        new Fact("Took", Wording.time(report.effort())),
        new Fact(
            "Kit",
            "source-tck %s, catalogue %s"
                .formatted(Text.line(report.environment().kit()), report.catalogueVersion())));
  }

  private static String ids(List<Long> ids) {
    return ids.isEmpty() ? "" : Ids.format(ids);
  }

  private static String or(@Nullable String text) {
    return requireNonNullElse(text, "");
  }
}
