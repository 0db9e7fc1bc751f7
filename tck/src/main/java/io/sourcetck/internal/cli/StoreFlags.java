package io.sourcetck.internal.cli;

import static java.util.stream.Collectors.toMap;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Compaction;
import io.sourcetck.ability.ConcurrentAppends;
import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.PositionGaps;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SchemaChanges;
import io.sourcetck.ability.SharedStore;
import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.stores.StoreSpec.Kind;
import io.sourcetck.report.internal.Nearest;
import io.sourcetck.store.ReadyStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a ready-made store, each of which is a method of {@link ReadyStore}. */
final class StoreFlags {
  private static final List<Class<?>> ABILITIES =
      List.of(
          Changes.class,
          Compaction.class,
          ConcurrentAppends.class,
          ExpectedValues.class,
          Partitions.class,
          PositionGaps.class,
          Retention.class,
          SchemaChanges.class,
          SharedStore.class,
          Transactions.class);
  private static final String PAIR = "KEY=VALUE";

  @Option(
      names = "--format",
      paramLabel = "F",
      description = "The stream's format, to check it on a ready-made store.")
  private @Nullable String format;

  @Option(
      names = "--store",
      paramLabel = "S",
      description = "writer (the default), table, jdbc or kafka.")
  private Kind store = Kind.WRITER;

  @Option(
      names = "--store-url",
      paramLabel = "URL",
      description = "A JDBC URL, or Kafka's servers.")
  private @Nullable String url;

  @Option(
      names = "--option",
      paramLabel = PAIR,
      description = "An option of the stream. {dir} and {name} are each fixture's own.")
  private Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = "--write-option",
      paramLabel = PAIR,
      description = "An option of the writer, the table, the connection or the topic.")
  private Map<String, String> writeOptions = new LinkedHashMap<>();

  @Option(names = "--table", paramLabel = "T", description = "The table's name (default: {name}).")
  private @Nullable String table;

  @Option(
      names = "--schema",
      paramLabel = "DDL",
      description = "Your columns, in place of the kit's.")
  private @Nullable String schema;

  @Option(
      names = "--id",
      paramLabel = "SQL",
      description = "The column or expression that holds a row's id.")
  private @Nullable String id;

  @Option(
      names = "--delivery",
      paramLabel = "D",
      description = "appends-only, every-change or latest-state.")
  private @Nullable String delivery;

  @Option(
      names = "--retractions",
      paramLabel = "SQL",
      description = "The condition for a delete or a pre-image.")
  private @Nullable String retractions;

  @Option(
      names = "--start-at-latest",
      arity = "0..1",
      paramLabel = "B",
      description = "Whether a new stream skips the records that are there.")
  private @Nullable Boolean startsAtLatest;

  @Option(
      names = "--start-option",
      paramLabel = PAIR,
      description = "An option that starts the stream at {id} or {offsets}.")
  private Map<String, String> startOptions = new LinkedHashMap<>();

  @Option(
      names = "--tolerated-loss",
      arity = "0..1",
      paramLabel = "B",
      description = "Whether the stream may skip records that expired unread.")
  private @Nullable Boolean toleratesLoss;

  @Option(
      names = "--statement",
      paramLabel = "PURPOSE=SQL",
      description = "How to create, update, delete, compact, expire or drop.")
  private Map<String, String> statements = new LinkedHashMap<>();

  @Option(
      names = "--operation",
      paramLabel = "NAME=SQL",
      description = "A statement that must change nothing for a reader.")
  private Map<String, String> operations = new LinkedHashMap<>();

  @Option(
      names = "--without",
      split = ",",
      paramLabel = "ABILITY",
      description = "Leave an ability out, such as retention.")
  private List<String> without = new ArrayList<>();

  boolean nameAStore() {
    return format != null;
  }

  /** The store, which may not be whole. */
  ReadyStore store(Environment environment) {
    ReadyStore made = bare(Objects.requireNonNullElse(format, "none"), environment);
    made = environment.addAll(made, options, ReadyStore::withOption);
    made = environment.addAll(made, writeOptions, ReadyStore::withWriteOption);
    made = environment.addAll(made, startOptions, ReadyStore::withStartOption);
    made = environment.addAll(made, statements, ReadyStore::withStatement);
    made = environment.addAll(made, operations, ReadyStore::withOperation);
    made = table == null ? made : made.withTable(environment.fill(table));
    made = schema == null ? made : made.withSchema(schema);
    made = id == null ? made : made.withId(id);
    made = retractions == null ? made : made.withRetractions(retractions);
    made = startsAtLatest == null ? made : made.withStartAtLatest(startsAtLatest);
    made = toleratesLoss == null ? made : made.withToleratedLoss(toleratesLoss);
    made =
        delivery == null
            ? made
            : made.withDelivery(named(delivery, List.of(Changes.Delivery.values()), Enum::name));
    for (String ability : without) {
      made = made.without(named(ability, ABILITIES, Class::getSimpleName));
    }
    return made;
  }

  private ReadyStore bare(String of, Environment environment) {
    boolean needsAUrl = store == Kind.JDBC || store == Kind.KAFKA;
    if (format != null && needsAUrl != (url != null)) {
      throw new CommandException(
          needsAUrl
              ? "This store needs --store-url."
              : "--store-url goes with --store jdbc or --store kafka.");
    }
    String address = environment.fill(Objects.requireNonNullElse(url, ""));
    return switch (store) {
      case WRITER -> ReadyStore.writer(of);
      case TABLE -> ReadyStore.table(of);
      case JDBC -> ReadyStore.jdbc(address, of);
      case KAFKA -> ReadyStore.kafka(address, of);
    };
  }

  private static <T> T named(String typed, List<T> values, Function<T, String> nameOf) {
    Map<String, T> byName =
        values.stream().collect(toMap(value -> kebab(nameOf.apply(value)), value -> value));
    return Optional.ofNullable(byName.get(kebab(typed.strip())))
        .orElseThrow(
            () ->
                new CommandException(
                    "Unknown name '%s'. Did you mean '%s'?"
                        .formatted(typed, Nearest.of(kebab(typed), byName.keySet()))));
  }

  private static String kebab(String name) {
    return name.replaceAll("(?<=[a-z])(?=[A-Z])|_", "-").toLowerCase(Locale.ROOT);
  }
}
