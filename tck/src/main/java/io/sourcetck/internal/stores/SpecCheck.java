package io.sourcetck.internal.stores;

import io.sourcetck.ability.Changes;
import io.sourcetck.internal.stores.StoreSpec.Kind;
import io.sourcetck.internal.stores.StoreSpec.Part;
import io.sourcetck.report.internal.Nearest;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Refuses a store before anything is written, above all one that would aim at the user's real data.
 */
public final class SpecCheck {
  private static final List<String> PURPOSES =
      List.of("create", "update", "delete", "compact", "expire", "drop");
  private static final String REAL_DATA =
      " Without {name} or {dir}, the kit would use your real data.";

  private static final Pattern TAKES_A_TABLE_OVER =
      Pattern.compile("(?i)\\b(if\\s+not\\s+exists|or\\s+replace|replace\\s+table)\\b");

  private SpecCheck() {}

  public static void require(StoreSpec spec) {
    requireOwnPlace(spec);
    boolean speaksSql = spec.kind() == Kind.TABLE || spec.kind() == Kind.JDBC;
    for (Part part : List.of(Part.TABLE, Part.STATEMENT, Part.OPERATION)) {
      check(
          speaksSql || spec.all(part).isEmpty(),
          "Only the table and jdbc stores take a table, a statement or an operation.");
    }
    spec.all(Part.STATEMENT)
        .keySet()
        .forEach(
            purpose ->
                check(
                    PURPOSES.contains(purpose),
                    "No statement is for '%s'. Did you mean '%s'?"
                        .formatted(purpose, Nearest.of(purpose, PURPOSES))));
    Stream.of(Part.STATEMENT, Part.OPERATION)
        .flatMap(part -> spec.all(part).entrySet().stream())
        .forEach(
            statement ->
                check(
                    spec.isOwn(statement.getValue())
                        || (spec.kind() == Kind.JDBC && StoreSpec.isFresh(spec.url())),
                    "The statement '"
                        + statement.getKey()
                        + "' must name the fixture's {table}."
                        + REAL_DATA));
    check(
        spec.statement("create").filter(TAKES_A_TABLE_OVER.asPredicate()).isEmpty(),
        "The statement 'create' must fail for a table that exists, which may hold real data. Leave out IF NOT EXISTS and OR REPLACE.");
    spec.all(Part.SESSION_SETTING)
        .keySet()
        .forEach(
            key ->
                check(
                    key.contains("{name}"),
                    "Fixtures share a session, so the key of the setting "
                        + key
                        + " must hold {name}."));
    check(
        spec.delivery().orElse(null) != Changes.Delivery.EVERY_CHANGE
            || spec.kind() == Kind.KAFKA
            || spec.one(Part.RETRACTIONS).isPresent(),
        "A stream of every change needs the condition for its retractions, such as _change_type = 'delete'.");
    // Kafka's clients begin at the end unless they are told otherwise, and other connectors may
    // not.
    check(
        spec.kind() != Kind.KAFKA
            || spec.flag(Part.LATEST).isPresent()
            || spec.hasAnOptionOf("earliest")
            || spec.hasAnOptionOf("latest"),
        "Say where a new stream begins: with its own option, such as startingOffsets=earliest, or with --start-at-latest=true or false.");
  }

  private static void requireOwnPlace(StoreSpec spec) {
    Map<String, String> options = spec.all(Part.OPTION);
    check(
        spec.kind() == Kind.TABLE || options.values().stream().anyMatch(spec::isOwn),
        "No option of the stream says where to read, as path={dir} or table={name} would."
            + REAL_DATA);
    check(
        StoreSpec.isFresh(spec.table())
            || (spec.kind() == Kind.JDBC && StoreSpec.isFresh(spec.url())),
        "The table " + spec.table() + " is not a fixture's own." + REAL_DATA);
    for (Part part : List.of(Part.OPTION, Part.WRITE_OPTION)) {
      spec.all(part)
          .forEach(
              (key, value) -> {
                boolean isAPlace =
                    key.matches("(?i)paths?|location")
                        || options.entrySet().stream()
                            .anyMatch(
                                read ->
                                    read.getKey().equalsIgnoreCase(key)
                                        && spec.isOwn(read.getValue()));
                check(
                    !isAPlace || spec.isOwn(value),
                    "The option " + key + " says where the data lies." + REAL_DATA);
                check(
                    !spec.isOwn(value) || !List.of(value.split("/", -1)).contains(".."),
                    "The option " + key + " leads out of the fixture's own folder.");
              });
    }
  }

  private static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
