package io.sourcetck.internal.stores;

import static java.util.Objects.requireNonNull;

import io.sourcetck.ability.Changes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** All that a user has said of a ready-made store. It needs no Spark, and may hold secrets. */
public record StoreSpec(Kind kind, String format, Map<Part, Map<String, String>> parts) {
  /** The kinds of store. */
  public enum Kind {
    WRITER,
    TABLE,
    JDBC,
    KAFKA
  }

  /** What can be said. A part with one value has it under the empty key. */
  public enum Part {
    URL,
    OPTION,
    WRITE_OPTION,
    SESSION_SETTING,
    TABLE,
    SCHEMA,
    ID,
    DELIVERY,
    RETRACTIONS,
    LATEST,
    START_OPTION,
    TOLERATED_LOSS,
    STATEMENT,
    OPERATION
  }

  public StoreSpec {
    if (format.isBlank()) {
      throw new IllegalArgumentException("The format is blank");
    }
  }

  public StoreSpec with(Part part, String key, String value) {
    Map<String, String> entries = new LinkedHashMap<>(all(part));
    entries.put(requireNonNull(key), requireNonNull(value));
    Map<Part, Map<String, String>> changed = new HashMap<>(parts);
    changed.put(part, entries);
    return new StoreSpec(kind, format, changed);
  }

  /** The format, without the package of a class. */
  public String shortName() {
    return format.replaceFirst(".*\\.", "");
  }

  Map<String, String> all(Part part) {
    return parts.getOrDefault(part, Map.of());
  }

  Optional<String> one(Part part) {
    return Optional.ofNullable(all(part).get(""));
  }

  Optional<Boolean> flag(Part part) {
    return one(part).map(Boolean::valueOf);
  }

  Optional<String> statement(String purpose) {
    return Optional.ofNullable(all(Part.STATEMENT).get(purpose));
  }

  Optional<Changes.Delivery> delivery() {
    return one(Part.DELIVERY).map(Changes.Delivery::valueOf);
  }

  String table() {
    return one(Part.TABLE).orElse("{name}");
  }

  String url() {
    return one(Part.URL).orElse("");
  }

  /** Whether any option of the stream has this value, in any letter case. */
  boolean hasAnOptionOf(String value) {
    return all(Part.OPTION).values().stream().anyMatch(value::equalsIgnoreCase);
  }

  /** Whether the text leads to a place that is a fixture's own. */
  boolean isOwn(String text) {
    return isFresh(text.replace("{table}", table()).replace("{url}", url()));
  }

  static boolean isFresh(String text) {
    return text.contains("{name}") || text.contains("{dir}");
  }

  @Override
  public String toString() {
    return "the " + kind.name().toLowerCase(Locale.ROOT) + " store";
  }
}
