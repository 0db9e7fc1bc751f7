package io.sourcetck.report.internal;

import io.sourcetck.report.Environment;
import io.sourcetck.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * One report in the matrix, as an item of its list and as a column of a table.
 *
 * @param sameSource all reports of this name, from which its label must tell it apart
 */
record MatrixColumn(Report report, int number, String page, List<Report> sameSource) {
  /** As many letters as fit an upright heading. */
  private static final int HEADING = 22;

  record Detail(String id, String link, String status, String headline) {}

  String name() {
    return Text.line(report.subject().name());
  }

  /** Names often differ only in their ending, which is the option set, so a long one keeps that. */
  String shortName() {
    int[] letters = name().codePoints().toArray();
    int half = HEADING / 2;
    return letters.length <= HEADING
        ? name()
        : new String(letters, 0, half - 1) + "…" + new String(letters, letters.length - half, half);
  }

  String versions() {
    return Wording.versions(report.environment());
  }

  /**
   * The Spark version, and whichever other version tells this run from the source's others on it.
   */
  String label() {
    Environment own = report.environment();
    List<String> more = new ArrayList<>();
    addIfItDiffers(more, "Scala ", other -> other.environment().scala());
    addIfItDiffers(more, "Java ", other -> other.environment().java());
    addIfItDiffers(more, "v", other -> SubjectView.version(other.subject()));
    more.add(0, (more.size() > 1 ? "" : "Spark ") + own.spark());
    return Text.line(String.join(", ", more));
  }

  private void addIfItDiffers(List<String> parts, String what, Function<Report, String> version) {
    String own = version.apply(report);
    if (!own.isEmpty()
        && sameSource.stream()
            .filter(other -> other.environment().spark().equals(report.environment().spark()))
            .anyMatch(other -> !version.apply(other).equals(own))) {
      parts.add(what + own);
    }
  }

  String run() {
    return Wording.run(report);
  }

  String verdict() {
    return Wording.lower(report.verdict());
  }

  String tried() {
    return new CoverageView(report).count();
  }

  List<Fact> connector() {
    return SubjectView.connector(report.subject());
  }

  List<Fact> areas() {
    CoverageView coverage = new CoverageView(report);
    return Fact.given(
        new Fact("Tried", coverage.triedNames()), new Fact("Not tried", coverage.untriedNames()));
  }

  List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    if (report.problem() != null) {
      caveats.add(
          Text.line(Wording.party(report.problem().party()) + ": " + report.problem().message()));
    }
    caveats.addAll(Wording.caveats(report));
    return caveats;
  }

  List<Detail> findings() {
    return Finding.in(report).stream()
        .map(
            finding ->
                new Detail(
                    Text.line(finding.id()),
                    page + "#" + finding.anchor(),
                    Wording.lower(finding.status()),
                    Text.line(Text.firstLine(finding.message()))))
        .toList();
  }
}
