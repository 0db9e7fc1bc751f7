package io.sourcetck.report.internal;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes text from a source fit to show: of bounded length, and with nothing invisible in it. */
public final class Text {
  static final int LINE = 400;
  static final int BLOCK = 8000;
  private static final int PARAGRAPH = 1000;

  /** A message may name an exception without its package. */
  private static final Pattern PACKAGE = Pattern.compile("^[a-z][a-z0-9_.]*\\.(?=[A-Z])");

  private static final Pattern FRAME = Pattern.compile("at \\S+\\(.*\\).*");

  /** Controls, direction marks, line separators and halves of surrogate pairs. */
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]");

  /**
   * What a CI runner takes for a command: "::" that opens a line, and "##[" or "##vso[" anywhere.
   */
  private static final Pattern WORKFLOW_COMMAND =
      Pattern.compile("^\\p{Z}*+:(?=:)|#(?=#[a-zA-Z]{0,16}\\[)");

  private Text() {}

  /** The text on one line, with its line breaks spelled out. */
  public static String line(String text) {
    return spellOut(cap(text, LINE));
  }

  /** The text with its line breaks kept. */
  public static String block(String text) {
    return visible(cap(text, BLOCK));
  }

  /** Sentences on one line, with room for a reason and what to do about it. */
  static String paragraph(String text) {
    return spellOut(cap(text.lines().map(String::strip).collect(joining(" ")), PARAGRAPH));
  }

  /** A stack without the opening lines that the message holds, so that one exception shows once. */
  static String stackBeyond(String message, @Nullable String stack) {
    return stack == null
        ? ""
        : stack.lines().dropWhile(line -> holds(message, line.strip())).collect(joining("\n"));
  }

  private static boolean holds(String message, String line) {
    return !FRAME.matcher(line).matches()
        && message.contains(PACKAGE.matcher(line).replaceFirst(""));
  }

  static String visible(String text) {
    return text.lines().map(line -> spellOut(line.replace("\t", "    "))).collect(joining("\n"));
  }

  static String firstLine(String text) {
    return text.strip().lines().findFirst().orElse("");
  }

  /** At most {@code limit} characters, the note of the cut included. */
  static String cap(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    String note = "... (" + text.length() + " characters)";
    int end = limit - note.length();
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + note;
  }

  public static String count(long number, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
  }

  /** Such as "2 passed, 1 blocked", in the order in which the words first come. */
  static String tally(Stream<String> words) {
    return words
        .collect(groupingBy(word -> word, LinkedHashMap::new, counting()))
        .entrySet()
        .stream()
        .map(count -> count.getValue() + " " + count.getKey())
        .collect(joining(", "));
  }

  /** Such as "40 s", "3 min" or "2 days". */
  public static String duration(Duration time) {
    if (time.toMinutes() < 2) {
      return Math.max(0, time.toSeconds()) + " s";
    }
    return time.toHours() < 2
        ? time.toMinutes() + " min"
        : time.toDays() < 2 ? time.toHours() + " h" : time.toDays() + " days";
  }

  static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
  }

  private static String spellOut(String text) {
    return spellOutLast(WORKFLOW_COMMAND, spellOutLast(INVISIBLE, text));
  }

  /** Spells out the last character of each match. */
  private static String spellOutLast(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .replaceAll(
            match -> {
              int last = text.codePointBefore(match.end());
              String before =
                  text.substring(match.start(), match.end() - Character.charCount(last));
              return Matcher.quoteReplacement(before + escape(last));
            });
  }

  private static String escape(int codePoint) {
    return switch (codePoint) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u%04x".formatted(codePoint);
    };
  }
}
