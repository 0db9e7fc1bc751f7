package io.sourcetck.report.internal;

import io.sourcetck.report.Moment;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Retells a timeline in Markdown sentences, for a reader who knows Spark and not the kit. */
final class PlainSteps {
  /** Text in which Markdown finds no markup, link or mention. */
  private static final Pattern PLAIN =
      Pattern.compile("[A-Za-z](?:[A-Za-z0-9 ,'()]|(?<=[a-z])-(?=[a-z]))*+");

  private static final Pattern BLANK = Pattern.compile("\\$(\\d)|\\{rows}");
  private static final String RANGE = "\\(([\\w -]+), ([\\w -]+)]";
  private static final String BATCH = "the batch after $1 up to $2";

  /** A line of a timeline, and its sentence, with blanks for the line's parts and for its rows. */
  private record Phrase(Pattern line, String sentence) {
    Phrase(String line, String sentence) {
      this(Pattern.compile(line), sentence);
    }
  }

  /** The first that fits counts. A line that none fits is quoted. */
  private static final List<Phrase> PHRASES =
      List.of(
          new Phrase("append", "Write {rows} to the store."),
          new Phrase(
              "begin a transaction with", "Write {rows} in a transaction, and leave it open."),
          new Phrase("(commit|roll back) the transaction with", "$1 the transaction with {rows}."),
          new Phrase("another thread begins to append", "Another thread begins to write {rows}."),
          new Phrase("it has appended", "That thread has written {rows}."),
          new Phrase("update (\\d+) to", "Update row $1. Its new version is {rows}."),
          new Phrase("delete (\\d+);.*", "Delete row $1. A row that reports this is {rows} here."),
          new Phrase("expire \\w+", "The store's retention removes {rows}."),
          new Phrase("compact", "Compact the store."),
          new Phrase(
              "(add|drop|rename|widen) (column|type)", "Change the store's schema: $1 a $2."),
          new Phrase("(add|close|split|remove) partition", "$1 a partition of the store."),
          new Phrase(
              "begin stale reads",
              "Let the store answer from an earlier state, as a lagging replica does."),
          new Phrase("begin outage", "Make the store unreachable."),
          new Phrase("end outage", "Make the store reachable again."),
          new Phrase("poll -> None", "Spark asks for the latest offset. The source has none."),
          new Phrase(
              "poll -> (\\w+) again", "Spark asks for the latest offset, and gets $1 again."),
          new Phrase(
              "poll -> (\\w+) = (.*)",
              "Spark asks for the latest offset, and gets $2. Call that offset $1."),
          new Phrase("read " + RANGE + "(.*)", "Spark reads " + BATCH + "$3. It holds {rows}."),
          new Phrase("request " + RANGE + "(.*)", "Let Spark plan " + BATCH + "$3."),
          new Phrase(
              "run the frame of " + RANGE,
              "Spark runs the tasks of " + BATCH + ". It holds {rows}."),
          new Phrase(
              "run the same frame of " + RANGE + " again",
              "Spark runs the tasks of " + BATCH + " again, as on a retry. It holds {rows}."),
          new Phrase(RANGE + ": (.*) throws", "Spark asks for " + BATCH + ", and $3 throws."),
          new Phrase("(\\w+\\(\\)) throws", "Spark calls $1, which throws."),
          new Phrase("sink gets batch (\\d+)", "The sink gets batch $1. It holds {rows}."),
          new Phrase("commit ((?:[\\w-]+ )?\\w+)", "Spark calls the source's commit() with $1."),
          new Phrase("(?:create source|start query) 1", "Start the query."),
          new Phrase(
              "(?:create source|start query) 1 with (.*)", "Start the query with the options $1."),
          new Phrase(
              "(?:create source|start query) \\d+(.*)",
              "Start the query again from its checkpoint, with a new instance of the source$1."),
          new Phrase("stop((?: .*)?)", "Stop the query$1."),
          new Phrase("crash((?: (?!and ).*)?)", "The query crashes$1."),
          new Phrase("give up waiting for (.*)", "Wait for the rest. These rows do not come: $1."));

  private PlainSteps() {}

  static String of(Moment moment, Set<Long> atFault) {
    String sentence =
        sentence(moment, atFault)
            .replace("after None", "from the start")
            .replaceAll("serialized ([A-Z]\\d*)\\b", "$1 (as read back from the offset log)");
    // A method's name keeps its letter case.
    boolean opensWithACall = sentence.matches("\\w+\\(.*");
    return (opensWithACall
            ? sentence
            : Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1))
        + (moment.missingIds().isEmpty() ? "" : " It lacks " + rows(moment.missingIds()) + ".")
        + (moment.failing() ? " **This is where it goes wrong.**" : "");
  }

  /** Such as "row 2" or "rows 4-9". */
  static String rows(List<Long> ids) {
    return rows(ids, 0, Set.of());
  }

  private static String rows(List<Long> ids, long more, Set<Long> atFault) {
    return ids.size() + more == 0
        ? "no rows"
        : (ids.size() + more == 1 ? "row " : "rows ") + Ids.format(ids, more, atFault);
  }

  private static String sentence(Moment moment, Set<Long> atFault) {
    String text = Text.line(moment.text());
    List<Long> ids = moment.ids();
    String rows = ids == null ? "" : rows(ids, moment.moreIds(), atFault);
    for (Phrase phrase : PHRASES) {
      Matcher line = phrase.line().matcher(text);
      if (line.matches() && phrase.sentence().contains("{rows}") == (ids != null)) {
        return BLANK
            .matcher(phrase.sentence())
            .replaceAll(
                blank ->
                    Matcher.quoteReplacement(
                        blank.group(1) == null
                            ? rows
                            : part(line.group(Integer.parseInt(blank.group(1))))));
      }
    }
    return quoted(text) + (ids == null ? "" : ": " + rows) + ".";
  }

  /** What joins a part to its sentence stays outside the quotes. */
  private static String part(String text) {
    String words = text.replaceFirst("^[, ]+", "");
    return text.substring(0, text.length() - words.length())
        + (words.matches("[\\d, -]*") ? words : quoted(words));
  }

  /** The text as prose if it is plain, and otherwise as code. */
  static String quoted(String text) {
    return PLAIN.matcher(text).matches() ? text : Markdown.code(text);
  }
}
