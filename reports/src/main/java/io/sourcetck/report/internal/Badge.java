package io.sourcetck.report.internal;

import static java.util.Map.entry;

import com.samskivert.mustache.Template;
import io.sourcetck.report.Report;
import io.sourcetck.report.Verdict;
import java.util.Map;

/** A report's verdict and coverage as an SVG badge. */
public final class Badge {
  private static final Template TEMPLATE = Templates.markup("badge.svg");
  private static final int LABEL_WIDTH = 72;
  private static final int LETTER_WIDTH = 7;
  private static final int PADDING = 12;

  private Badge() {}

  /** The whole file. */
  public static String render(Report original) {
    Report report = Redactor.publishable(original);
    CoverageView coverage = new CoverageView(report);
    String word =
        Wording.lower(report.verdict()) + (report.subject().atLeastOnce() ? ", at least once" : "");
    String areas = coverage.count() + " areas";
    int areasStart = LABEL_WIDTH + width(word);
    return TEMPLATE.execute(
        Map.ofEntries(
            entry("name", Text.line(report.subject().name())),
            entry("verdict", word),
            entry("areas", areas),
            entry("coverage", coverage.sentences()),
            entry("reach", TextReport.reach(report)),
            entry("notes", Glossary.notes(report).orElse("")),
            entry("waivers", Wording.unusedWaivers(report)),
            entry("colour", colour(report.verdict())),
            entry("width", areasStart + width(areas)),
            entry("labelWidth", LABEL_WIDTH),
            entry("labelMiddle", LABEL_WIDTH / 2),
            entry("wordWidth", width(word)),
            entry("wordMiddle", LABEL_WIDTH + width(word) / 2),
            entry("areasMiddle", areasStart + width(areas) / 2)));
  }

  private static int width(String text) {
    return text.length() * LETTER_WIDTH + PADDING;
  }

  private static String colour(Verdict verdict) {
    return switch (verdict) {
      case CONFORMANT -> "#17753a";
      case PARTIAL -> "#8a5a00";
      case INCONCLUSIVE -> "#5f4bb6";
      case NONCONFORMANT -> "#b7202e";
    };
  }
}
