package io.sourcetck.report.internal;

import com.samskivert.mustache.Template;
import io.sourcetck.report.Report;
import io.sourcetck.report.Verdict;
import java.util.Map;

/** A report's verdict as an SVG badge. */
public final class Badge {
  private static final Template TEMPLATE = Templates.markup("badge.svg");
  private static final int LABEL_WIDTH = 72;
  private static final int LETTER_WIDTH = 7;
  private static final int PADDING = 12;

  private Badge() {}

  /** The whole file. */
  public static String render(Report report) {
    String word = Wording.lower(report.verdict());
    int wordWidth = word.length() * LETTER_WIDTH + PADDING;
    return TEMPLATE.execute(
        Map.of(
            "name",
            Text.line(Redactor.publishable(report).subject().name()),
            "verdict",
            word,
            "colour",
            colour(report.verdict()),
            "width",
            LABEL_WIDTH + wordWidth,
            "labelWidth",
            LABEL_WIDTH,
            "labelMiddle",
            LABEL_WIDTH / 2,
            "wordMiddle",
            LABEL_WIDTH + wordWidth / 2));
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
