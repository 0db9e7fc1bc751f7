package io.sourcetck.report.internal;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the kit's advice into the words that the author of a Python source knows. */
public final class PythonWording {
  /** What a report has for the API of a Python data source. */
  public static final String API = "Python";

  private static final Pattern SETTING =
      Pattern.compile("\\bSettings\\.with(\\w+)(\\((?:true)?\\))?");
  private static final Pattern FIXTURE_METHOD =
      Pattern.compile(
          "(?<![\\w.])(newFixture|readStream|idOf|valuesOf|optionsToStartAt|toleratesLoss|goneAmong|startsAtLatest|olderSpelling|changeSchema|beginOutage|endOutage|(?:add|close|split|remove)Partition)\\b(?!\\.)");
  private static final Pattern ABILITY =
      Pattern.compile(
          "(?:Let the fixture implement|[Ii]mplement|let the fixture implement) (\\w+)(?: in the fixture)?");

  private static final Map<String, String> ABILITIES =
      Map.ofEntries(
          Map.entry("Transactions", "begin()"),
          Map.entry("ConcurrentAppends", "concurrent_appends = True"),
          Map.entry("ExpectedValues", "values_of()"),
          Map.entry("ExplicitStart", "options_to_start_at()"),
          Map.entry("Changes", "delivery, update() and delete()"),
          Map.entry("SchemaChanges", "change_schema()"),
          Map.entry("Resharding", "close_partition()"),
          Map.entry("Partitions", "add_partition()"),
          Map.entry("Retention", "expire()"),
          Map.entry("Outages", "begin_outage() and end_outage()"),
          Map.entry("StartPosition", "starts_at_latest = True"),
          Map.entry("SharedStore", "shared_store = True"));

  private static final List<Map.Entry<String, String>> OF_THE_FIXTURE =
      List.of(
          Map.entry("Settings.withWaiver", "the waivers setting"),
          Map.entry("in place of a ReadOnlyFixture", "in place of a read-only one"),
          Map.entry("that implements OlderOffsets", "with older_spelling()"),
          Map.entry(
              "Name the connector's packages with Settings.withCodeHints.",
              "The code hints read only JVM bytecode."));

  private static final List<Map.Entry<String, String>> OF_THE_SOURCE =
      List.of(
          Map.entry("planInputPartitions", "partitions"),
          Map.entry("createReaderFactory()", "making the reader for tasks"),
          Map.entry("toMicroBatchStream()", "making the reader"),
          Map.entry(
              "setLatestSeenOffset()", "partitions(end, end), which Spark calls at each restart,"),
          Map.entry(", or write it under the metadata path before returning the offset", ""),
          Map.entry(
              "the offsets, the options and the metadata path", "the offsets and the options"),
          Map.entry("the options and the metadata", "the options"),
          Map.entry(
              "save each batch under the metadata path before returning its offset",
              "the store must be able to give a range again"),
          Map.entry("key it by store and metadata path", "key it by store"),
          Map.entry("its instance or under its metadata path", "its offsets"),
          Map.entry("the store and the metadata", "the store"),
          Map.entry(
              "Save the start position under the metadata path before returning the first offset",
              "Take the start position from an option, since a Python source has no metadata path to save it in"),
          Map.entry("Return None, or an offset", "Return an offset"),
          Map.entry("Map None, or the initial offset,", "Map the initial offset"),
          Map.entry(
              "Implement SupportsTriggerAvailableNow in the source.",
              "From Spark 4.2 on, let the reader inherit SupportsTriggerAvailableNow."),
          Map.entry(
              "Applies to sources that implement SupportsAdmissionControl.",
              "From Spark 4.2 on, applies to a DataSourceStreamReader whose latestOffset() takes a start and a limit."),
          Map.entry(
              "Input partitions and reader factories can be serialized.",
              "The data source, its reader and its partitions can be pickled."));

  private PythonWording() {}

  static boolean fits(RunRecord report) {
    return API.equals(report.subject().api());
  }

  /** For a subject that is written in Python, whatever its source is written in. */
  public static String ofTheSubject(String text) {
    String abilities =
        ABILITY.matcher(replace(text, OF_THE_FIXTURE)).replaceAll(PythonWording::ability);
    String settings =
        SETTING
            .matcher(abilities)
            .replaceAll(match -> "the " + snakeCase(match.group(1)) + " setting");
    return FIXTURE_METHOD.matcher(settings).replaceAll(match -> snakeCase(match.group()));
  }

  public static String ofTheSource(String text) {
    return replace(text, OF_THE_SOURCE);
  }

  static RuleInfo of(RuleInfo rule) {
    return new RuleInfo(
        rule.id(),
        rule.basis(),
        rule.area(),
        rule.topic(),
        ofTheSource(rule.meaning()),
        ofTheSource(rule.cause()),
        ofTheSource(ofTheSubject(rule.cure())),
        ofTheSource(ofTheSubject(rule.unlock())),
        rule.restsOn());
  }

  private static String ability(MatchResult match) {
    String member = ABILITIES.get(match.group(1));
    String verb = Character.isUpperCase(match.group().charAt(0)) ? "Give" : "give";
    return Matcher.quoteReplacement(
        member == null ? match.group() : verb + " the fixture " + member);
  }

  private static String snakeCase(String name) {
    return name.replaceAll("(?<=\\w)(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }

  private static String replace(String text, List<Map.Entry<String, String>> phrases) {
    String result = text;
    for (Map.Entry<String, String> phrase : phrases) {
      result = result.replace(phrase.getKey(), phrase.getValue());
    }
    return result;
  }
}
