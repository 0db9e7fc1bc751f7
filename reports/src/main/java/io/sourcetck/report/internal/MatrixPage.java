package io.sourcetck.report.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.samskivert.mustache.Template;
import io.sourcetck.report.Report;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Many reports on one HTML page: a list of them, and their results rule by rule. */
public final class MatrixPage {
  private static final Template TEMPLATE = Templates.markup("matrix.html");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  /** A report, and the link from the matrix to its page. */
  public record Entry(Report report, String page) {}

  private MatrixPage() {}

  /** The whole file, with its reports sorted by source and then by their versions. */
  public static String render(List<Entry> originals) {
    List<Entry> entries =
        originals.stream()
            .map(entry -> new Entry(Redactor.publishable(entry.report()), entry.page()))
            .sorted(
                Comparator.comparing((Entry entry) -> entry.report().subject().name())
                    .thenComparing(entry -> numbers(entry.report()), Arrays::compare))
            .toList();
    Map<String, List<Report>> sources =
        entries.stream().map(Entry::report).collect(groupingBy(report -> report.subject().name()));
    List<MatrixColumn> columns = new ArrayList<>();
    for (Entry entry : entries) {
      List<Report> sameSource = requireNonNull(sources.get(entry.report().subject().name()));
      columns.add(new MatrixColumn(entry.report(), columns.size() + 1, entry.page(), sameSource));
    }
    return TEMPLATE.execute(
        Map.of(
            "scope",
            Text.count(columns.size(), "report", "reports")
                + " of "
                + Text.count(sources.size(), "source", "sources"),
            "verdicts",
            Text.tally(
                entries.stream()
                    .map(entry -> entry.report().verdict())
                    .sorted()
                    .map(Wording::lower)),
            "columns",
            columns,
            "grids",
            MatrixGrid.of(columns),
            "note",
            Glossary.NOTE,
            "untried",
            Glossary.UNTRIED));
  }

  private static int[] numbers(Report report) {
    return NUMBER
        .matcher(
            Wording.versions(report.environment()) + " " + SubjectView.version(report.subject()))
        .results()
        .mapToInt(part -> Integer.parseInt(part.group()))
        .toArray();
  }
}
