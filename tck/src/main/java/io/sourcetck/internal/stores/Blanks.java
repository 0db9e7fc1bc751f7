package io.sourcetck.internal.stores;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts values in the place of blanks such as {@code {name}}. Other braces stay, as those of JSON.
 */
record Blanks(Map<String, Supplier<String>> values) {
  private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");

  Blanks with(String blank, String value) {
    return with(blank, () -> value);
  }

  Blanks with(String blank, Supplier<String> value) {
    Map<String, Supplier<String>> more = new HashMap<>(values);
    more.put(blank, value);
    return new Blanks(more);
  }

  String fill(String text) {
    return BLANK
        .matcher(text)
        .replaceAll(
            blank ->
                Matcher.quoteReplacement(values.getOrDefault(blank.group(1), blank::group).get()));
  }

  Map<String, String> fill(Map<String, String> options) {
    Map<String, String> filled = new LinkedHashMap<>();
    options.forEach((key, value) -> filled.put(fill(key), fill(value)));
    return filled;
  }
}
