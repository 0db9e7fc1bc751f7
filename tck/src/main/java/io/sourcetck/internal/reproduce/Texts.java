package io.sourcetck.internal.reproduce;

import static java.util.stream.Collectors.joining;

import io.sourcetck.internal.trace.Transcript.Code;
import io.sourcetck.internal.trace.Transcript.Opening;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns values into expressions. The folder and the name of the kit's store become the program's
 * own, and what a report may not show becomes a variable of the environment.
 */
final class Texts {
  private final Language language;
  private final Opening store;
  private final Reproductions.Censor censor;
  private final Pattern particular;
  private final Map<String, String> variableOfValue = new LinkedHashMap<>();
  private final Map<String, String> meanings = new LinkedHashMap<>();

  Texts(Language language, Opening store, Reproductions.Censor censor) {
    this.language = language;
    this.store = store;
    this.censor = censor;
    this.particular =
        Pattern.compile(
            "%s|(?i:%s)|\\{(?:now|created|afterWrite\\d+)}"
                .formatted(Pattern.quote(store.directory()), Pattern.quote(store.name())));
  }

  /** What each variable that the program reads must hold. */
  Map<String, String> variables() {
    return meanings;
  }

  String code(Code code) {
    return code.form().formatted(code.values().stream().map(this::value).toArray());
  }

  String value(Object value) {
    if (value instanceof String text) {
      return censor.shows(withSamples(text))
          ? expression(text)
          : hidden(text, "text", "a statement or a name that may be secret");
    } else if (value instanceof Supplier<?> own) {
      return String.valueOf(own.get()).lines().map(language::quoted).collect(joining("\n    + "));
    } else if (value instanceof Map.Entry<?, ?> option) {
      return option((String) option.getKey(), (String) option.getValue());
    } else if (value instanceof Map<?, ?> options) {
      return language.map(
          new TreeMap<>(options)
              .entrySet().stream()
                  .map(option -> Map.entry(value(option.getKey()), value(option)))
                  .toList());
    } else if (value instanceof Collection<?> ids) {
      return language.ids(ids.stream().map(Long.class::cast).toList());
    } else if (value instanceof Enum<?> constant) {
      String type = constant.getDeclaringClass().getCanonicalName().replaceFirst("[a-z.]+", "");
      return language.either(
          type + "." + constant.name(), language.quoted(constant.name().toLowerCase(Locale.ROOT)));
    }
    return value.toString();
  }

  String option(String key, String value) {
    return censor.shows(key, withSamples(value))
        ? expression(value)
        : hidden(value, key, "the value of " + withSamples(key));
  }

  /** An expression for a value that the user must supply. */
  String hidden(String value, String key, String meaning) {
    String variable = variableOfValue.computeIfAbsent(value, any -> newVariable(key));
    meanings.putIfAbsent(variable, meaning);
    return language.call("given", language.quoted(variable));
  }

  private String newVariable(String key) {
    String plain = "REPRODUCE_" + withSamples(key).replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
    return meanings.containsKey(plain) ? plain + "_" + meanings.size() : plain;
  }

  /** The text as it might be in any run, for the censor to judge. */
  private String withSamples(String text) {
    return particular
        .matcher(text)
        .replaceAll(
            found ->
                found.group().equals(store.directory())
                    ? "/source-tck-store"
                    : found.group().equals("{now}")
                        ? "1000"
                        : found.group().startsWith("{") ? Instant.EPOCH.toString() : "name");
  }

  private String expression(String text) {
    List<String> parts = new ArrayList<>();
    Matcher found = particular.matcher(text);
    int from = 0;
    while (found.find()) {
      parts.add(language.quoted(text.substring(from, found.start())));
      parts.add(inPlaceOf(found.group()));
      from = found.end();
    }
    parts.add(language.quoted(text.substring(from)));
    parts.removeIf(part -> !text.isEmpty() && part.equals("\"\""));
    return String.join(" + ", parts);
  }

  private String inPlaceOf(String found) {
    if (found.equals(store.directory())) {
      return "dir";
    } else if (found.equals(store.name())) {
      return "name";
    } else if (found.equals("{now}")) {
      return "String.valueOf(System.currentTimeMillis())";
    } else if (found.startsWith("{")) {
      return "String.valueOf(" + found.substring(1, found.length() - 1) + ")";
    }
    return Character.isUpperCase(found.charAt(0))
        ? language.either("name.toUpperCase()", "name.upper()")
        : language.either("name.toLowerCase()", "name.lower()");
  }
}
