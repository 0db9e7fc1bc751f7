package io.sourcetck.report.internal;

import static java.util.Map.entry;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Template;
import io.sourcetck.report.Report;
import io.sourcetck.report.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A report for a pull request or a job summary.
 *
 * <p>Text from a source is always set as code, where not even a link or a mention comes alive. The
 * template's triple braces are for the kit's own words, and for ids that are escaped here.
 */
public final class MarkdownReport {
  private static final Template TEMPLATE = Templates.compile("report.md", Markdown::code);

  /** Leaves room for the rest within GitHub's 65,536 characters for a comment. */
  private static final int ROOM = 48_000;

  private static final int HEADING_MARKUP = 120;
  private static final int PLACES = 20;

  /** An id comes from the source's class names, so it is escaped for the HTML that it stands in. */
  record Section(String htmlId, String status, boolean open, String text) {}

  record Row(String id, String sign, String status, long checks) {}

  private MarkdownReport() {}

  /** The whole file. It ends in an empty line, so that several can be joined. */
  public static String render(Report original) {
    Report report = Redactor.publishable(original);
    CoverageView coverage = new CoverageView(report);
    return TEMPLATE.execute(
            Map.ofEntries(
                entry("name", Text.line(report.subject().name())),
                entry("verdict", report.verdict()),
                entry("connector", SubjectView.connector(report.subject())),
                entry("faults", Wording.faults(report)),
                entry("areas", coverage.headline()),
                entry("triedNames", coverage.triedNames()),
                entry("notes", Glossary.notes(report).orElse("")),
                entry("untriedMeans", Glossary.UNTRIED),
                entry("hasTimeline", Finding.haveATimeline(report)),
                entry("notation", Glossary.TIMELINE),
                entry("untried", coverage.untried()),
                entry("runLimits", coverage.runLimits()),
                entry("hasUnchecked", !coverage.unchecked().isEmpty()),
                entry("unchecked", coverage.unchecked()),
                entry("gist", Wording.gist(report)),
                entry("tally", Wording.tally(report)),
                entry("run", Wording.run(report)),
                entry("versions", Wording.versions(report.environment())),
                entry("explored", Wording.explored(report.effort())),
                entry("situations", SituationsView.of(report.situations(), PLACES)),
                entry("reach", ReachView.of(report.reach(), PLACES)),
                entry("problem", problem(report)),
                entry("caveats", Wording.caveats(report)),
                entry("findings", findings(report, coverage)),
                entry("rows", rows(report))))
        + "\n";
  }

  private static String problem(Report report) {
    return report.problem() == null
        ? ""
        : Wording.party(report.problem().party()) + ":\n" + Text.block(report.problem().message());
  }

  private static List<Section> findings(Report report, CoverageView coverage) {
    List<Finding> findings = Finding.in(report);
    // Reasons and every finding's heading are always shown, so they come off the room first.
    int room =
        ROOM
            - Stream.of(coverage.untried(), coverage.runLimits(), coverage.unchecked())
                .flatMap(List::stream)
                .mapToInt(line -> line.joined().length())
                .sum()
            - findings.stream().mapToInt(each -> htmlId(each).length() + HEADING_MARKUP).sum();
    List<Section> sections = new ArrayList<>();
    for (Finding finding : findings) {
      String text = FindingText.of(report, finding);
      int length = Markdown.code(text).length();
      boolean fits = length <= room;
      room -= fits ? length : 0;
      sections.add(
          new Section(
              htmlId(finding),
              Wording.lower(finding.status()),
              finding.status() == Status.FAILED,
              fits ? text : ""));
    }
    return sections;
  }

  private static String htmlId(Finding finding) {
    return Escapers.HTML.escape(Text.line(finding.id()));
  }

  /** Rules of the catalogue only, since code cannot shield a table from the "|" in a strange id. */
  private static List<Row> rows(Report report) {
    return report.rules().stream()
        .filter(rule -> Wording.info(report, rule.id()).isPresent())
        .map(
            rule ->
                new Row(rule.id(), Wording.sign(rule), Wording.status(rule), rule.observations()))
        .toList();
  }
}
