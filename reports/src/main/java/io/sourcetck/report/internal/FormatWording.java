package io.sourcetck.report.internal;

import io.sourcetck.report.Fault;
import io.sourcetck.report.RuleResult;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Puts the kit's advice into the words of {@code verify --format}, whose user writes no code. */
public final class FormatWording {
  private static final Pattern SETTING =
      Pattern.compile("\\bSettings\\.with(\\w+)(?:\\((?:true|SourceApi\\.(\\w+))?\\))?");

  private static final Pattern ABILITY =
      Pattern.compile(
          "(?:Let the fixture implement (\\w+)|Implement (\\w+) in the fixture(?:, with \\w+\\(\\) false)?)\\.");

  /** Where an ability's name, put into words, does not say what it is. */
  private static final Map<String, String> ABILITIES =
      Map.of(
          "Changes", "updates and deletes",
          "Partitions", "new partitions",
          "PositionGaps", "gaps between positions",
          "Resharding", "partitions that close or split");

  /** Patterns, and what takes their place. */
  private static final List<Map.Entry<String, String>> PHRASES =
      List.of(
          Map.entry("(--[\\w-]+) or (?:Settings\\.)?with[A-Z]\\w+", "$1"),
          Map.entry("Settings\\.with\\w+ or (?=--)", ""),
          Map.entry("implement StartPosition in the fixture", "give --start-at-latest"),
          Map.entry("the fixture's startsAtLatest\\(\\)", "--start-at-latest"),
          Map.entry(", or a fixture (that implements|whose) OlderOffsets[^.]*", ""),
          Map.entry(
              " Check that the fixture's beginOutage\\(\\) [^.]*\\.",
              " Check that the stream's options use {url}."),
          Map.entry(" If the store keeps rows [^.]*goneAmong\\(\\)[^.]*\\.", ""),
          Map.entry("the fixture's expire\\(\\)", "the store"),
          Map.entry("The fixture's changeSchema\\(\\) returned false for", "The store declined"),
          Map.entry(
              "The fixture's valuesOf\\(\\) named no column of any record",
              "The stream has none of the store's columns under the same name and type"),
          Map.entry("Implement (\\w+) in the source", "Applies to sources that implement $1"),
          Map.entry("the fixture's folder", "the store's folder"),
          Map.entry("two fixtures", "two stores"));

  private FormatWording() {}

  /** The replay file is such a user's regression test, so a fault gets no scenario in Java. */
  public static RuleResult of(RuleResult rule) {
    return new RuleResult(
        rule.id(),
        rule.status(),
        rule.observations(),
        rule.millis(),
        Wording.isFinding(rule) ? withFlags(rule.message()) : of(rule.message()),
        rule.waiver(),
        rule.blockedBy(),
        rule.counterexample(),
        rule.faults().stream().map(FormatWording::of).toList());
  }

  private static Fault of(Fault fault) {
    return new Fault(
        fault.id(),
        withFlags(fault.message()),
        fault.needs(),
        fault.rate(),
        fault.cause(),
        fault.cure() == null ? null : of(fault.cure()),
        fault.waiver(),
        fault.counterexample(),
        null,
        fault.reproduction());
  }

  /** The text with a flag for each setting, and no advice about a fixture's code. */
  public static String of(String text) {
    String worded = text;
    for (Map.Entry<String, String> phrase : PHRASES) {
      worded = worded.replaceAll(phrase.getKey(), phrase.getValue());
    }
    return withFlags(ABILITY.matcher(worded).replaceAll(FormatWording::lack));
  }

  /** For a text that may quote the source, whose own words must stay. */
  private static String withFlags(String text) {
    return SETTING.matcher(text).replaceAll(FormatWording::flag);
  }

  private static String lack(MatchResult ability) {
    String name = ability.group(1) == null ? ability.group(2) : ability.group(1);
    return "This store, as it is set up, offers no "
        + ABILITIES.getOrDefault(name, words(name, " "))
        + ".";
  }

  private static String flag(MatchResult setting) {
    return "--"
        + words(setting.group(1), "-")
        + (setting.group(2) == null ? "" : " " + setting.group(2).toLowerCase(Locale.ROOT));
  }

  private static String words(String name, String between) {
    return name.replaceAll("(?<=.)(?=[A-Z])", between).toLowerCase(Locale.ROOT);
  }
}
