package io.sourcetck.internal.reproduce;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** How a program spells what both languages have. */
enum Language {
  JAVA,
  PYTHON;

  private static final int PAIRS_IN_MAP_OF = 10;

  /** The one of two spellings that is this language's. */
  String either(String java, String python) {
    return this == JAVA ? java : python;
  }

  /** A name that is given in camel case. */
  String name(String camel) {
    return either(camel, camel.replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT));
  }

  String call(String method, String... arguments) {
    return name(method) + "(" + String.join(", ", arguments) + ")";
  }

  String statement(String expression) {
    return expression + either(";", "");
  }

  String flag(boolean value) {
    return either("" + value, value ? "True" : "False");
  }

  String sleep(long millis) {
    return statement(either("Thread.sleep(" + millis + ")", "time.sleep(" + millis / 1000.0 + ")"));
  }

  /** Only ASCII is written, so that the file's encoding cannot matter. */
  String quoted(String text) {
    return text.codePoints().mapToObj(this::escaped).collect(joining("", "\"", "\""));
  }

  private String escaped(int point) {
    if (point == '"' || point == '\\') {
      return "\\" + (char) point;
    } else if (point == '\n') {
      return "\\n";
    } else if (point < ' ') {
      return "\\%03o".formatted(point);
    } else if (point <= '~') {
      return Character.toString(point);
    }
    return either(
        Character.toString(point).chars().mapToObj("\\u%04x"::formatted).collect(joining()),
        "\\U%08x".formatted(point));
  }

  /** Nothing in the text can end the comment, not even one of Java's Unicode escapes. */
  String comment(String text) {
    return text.lines()
        .map(line -> (either("// ", "# ") + line.replaceAll("[^ -~]|\\\\(?=u)", "?")).strip())
        .collect(joining("\n"));
  }

  String ids(List<Long> ids) {
    boolean isARange =
        ids.size() > 3
            && ids.equals(Stream.iterate(ids.get(0), id -> id + 1).limit(ids.size()).toList());
    if (isARange) {
      return call("ids", "" + ids.get(0), "" + ids.get(ids.size() - 1));
    }
    String each = ids.stream().map(id -> id + either("L", "")).collect(joining(", "));
    return either("List.of(" + each + ")", "[" + each + "]");
  }

  /** Its keys and values are expressions already. */
  String map(List<Map.Entry<String, String>> pairs) {
    boolean isLong = pairs.size() > PAIRS_IN_MAP_OF;
    String form = either(isLong ? "Map.entry(%s, %s)" : "%s, %s", "%s: %s");
    return pairs.stream()
        .map(pair -> form.formatted(pair.getKey(), pair.getValue()))
        .collect(
            joining(", ", either(isLong ? "Map.ofEntries(" : "Map.of(", "{"), either(")", "}")));
  }
}
