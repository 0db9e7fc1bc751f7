package io.sourcetck.report.internal;

import static java.util.Map.entry;

import com.samskivert.mustache.Template;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A report for a pull request or a job summary.
 *
 * <p>Text from a source is always set as code, where not even a link or a mention comes alive. The
 * template's triple braces are for the kit's own words alone.
 */
public final class MarkdownReport {
  private static final Template TEMPLATE = Templates.compile("report.md", MarkdownReport::code);
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  /** Leaves room for the rest within GitHub's 65,536 characters for a comment. */
  private static final int ROOM_FOR_FINDINGS = 40_000;

  record Finding(String id, String status, boolean open, String text) {}

  record Row(String id, String sign, String status, long checks, String note) {}

  private MarkdownReport() {}

  /** The whole file. It ends in an empty line, so that several can be joined. */
  public static String render(Report original) {
    Report report = Redactor.publishable(original);
    return TEMPLATE.execute(
            Map.ofEntries(
                entry("name", Text.line(report.subject().name())),
                entry("verdict", report.verdict()),
                entry("gist", Wording.gist(report)),
                entry("tally", Wording.tally(report)),
                entry("run", Wording.run(report)),
                entry("versions", Wording.versions(report.environment())),
                entry("explored", Wording.explored(report.effort())),
                entry("problem", problem(report)),
                entry("caveats", caveats(report)),
                entry("findings", findings(report)),
                entry("rows", rows(report))))
        + "\n";
  }

  private static String problem(Report report) {
    return report.problem() == null
        ? ""
        : Wording.party(report.problem().party()) + ":\n" + Text.block(report.problem().message());
  }

  private static List<String> caveats(Report report) {
    List<String> caveats = new ArrayList<>(Wording.caveats(report));
    report.rules().stream()
        .filter(rule -> rule.status() == Status.PASSED && rule.waiver() != null)
        .forEach(rule -> caveats.add(Text.line(rule.id() + ": waiver no longer needed")));
    return caveats;
  }

  private static List<Finding> findings(Report report) {
    List<Finding> findings = new ArrayList<>();
    int room = ROOM_FOR_FINDINGS;
    for (RuleResult rule : Wording.findings(report)) {
      if (Wording.info(report, rule.id()).isPresent()) {
        String text = TextReport.failure(report, rule);
        int length = code(text).length();
        boolean fits = length <= room;
        room -= fits ? length : 0;
        findings.add(
            new Finding(
                rule.id(), Wording.status(rule), rule.status() == Status.FAILED, fits ? text : ""));
      }
    }
    return findings;
  }

  /** Rules of the catalogue only, since code cannot shield a table from the "|" in a strange id. */
  private static List<Row> rows(Report report) {
    return report.rules().stream()
        .flatMap(
            rule -> Wording.info(report, rule.id()).map(info -> row(report, rule, info)).stream())
        .toList();
  }

  private static Row row(Report report, RuleResult rule, RuleInfo info) {
    String note =
        rule.status() == Status.NOT_APPLICABLE
            ? info.unlock()
            : Optional.ofNullable(rule.blockedBy())
                .flatMap(id -> Wording.info(report, id))
                .map(blocker -> "Mend `" + blocker.id() + "`.")
                .orElse("");
    return new Row(info.id(), Wording.sign(rule), Wording.status(rule), rule.observations(), note);
  }

  /** A code span, or a fenced block for several lines, that no backticks in the text can end. */
  private static String code(String text) {
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
    if (text.contains("\n")) {
      String fence = "`".repeat(Math.max(3, longest + 1));
      return fence + "text\n" + text + "\n" + fence;
    }
    String ticks = "`".repeat(longest + 1);
    String space = longest > 0 || text.isEmpty() ? " " : "";
    return ticks + space + text + space + ticks;
  }
}
