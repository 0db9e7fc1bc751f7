package io.sourcetck.report.internal;

import java.util.regex.Pattern;

/** Sets text from a source as code, where not even a link or a mention comes alive. */
final class Markdown {
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Markdown() {}

  /** A code span, or a fenced block for several lines, that no backticks in the text can end. */
  static String code(String text) {
    if (text.contains("\n")) {
      return fenced("text", text);
    }
    int longest = longestRun(text);
    String ticks = "`".repeat(longest + 1);
    String space = longest > 0 || text.isEmpty() ? " " : "";
    return ticks + space + text + space + ticks;
  }

  static String fenced(String language, String text) {
    String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
    return fence + language + "\n" + text + "\n" + fence;
  }

  private static int longestRun(String text) {
    return BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
  }
}
