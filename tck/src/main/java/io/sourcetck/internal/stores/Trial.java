package io.sourcetck.internal.stores;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.sourcetck.ability.SchemaChanges.Change;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.spark.PlainValues;
import io.sourcetck.internal.stores.Column.Role;
import io.sourcetck.internal.stores.Column.Sample;
import io.sourcetck.internal.stores.StoreSpec.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what a store can hold and do, by writing to stores of its own and reading them back
 * without the stream. What does not come back is the store's limit, and so never the source's
 * fault.
 */
final class Trial {
  private static final List<Long> IDS =
      LongStream.rangeClosed(1, HardRows.MOST_SAMPLES).boxed().toList();

  private final Place place;
  private final Lease.Removal removal;
  private final List<Column> wanted;
  private int stores;
  private boolean readable = true;
  private boolean loadable = true;

  Trial(Place place, Lease.Removal removal) {
    this.place = place;
    this.removal = removal;
    this.wanted = HardRows.wantedBy(place.spec());
  }

  Findings findings() throws Exception {
    List<Column> known =
        wanted.stream()
            .filter(column -> column.role() != Role.SAMPLES || !column.samples().isEmpty())
            .toList();
    if (place.spec().kind() == Kind.KAFKA) {
      boolean ownSchema = place.spec().one(StoreSpec.Part.SCHEMA).isPresent();
      return new Findings(ownSchema ? known : core(), false, false, Set.of());
    }
    Optional<Findings> whole = attempt(known, this::findingsOn);
    return whole.isPresent() ? whole.get() : on(heldOneByOne(known), this::findingsOn);
  }

  private List<Column> core() {
    return wanted.stream().filter(column -> column.role().isCore()).toList();
  }

  private List<Column> heldOneByOne(List<Column> known) throws Exception {
    // A store that cannot take even this ends the run, with its own words.
    readable =
        on(
            core(),
            backend -> {
              backend.append(IDS);
              loadable = Backend.succeeds(() -> takesSchema(backend));
              return Backend.succeeds(() -> held(backend));
            });
    List<Column> held = new ArrayList<>();
    for (Column column : known) {
      if (column.role().isCore()) {
        held.add(column);
      } else {
        (readable
                ? Stream.of(column, column.withoutItsOddest(), column.plain())
                : Stream.of(column.plain()))
            .distinct()
            .filter(this::fitsBesideTheCore)
            .findFirst()
            .ifPresent(held::add);
      }
    }
    return held;
  }

  private boolean fitsBesideTheCore(Column column) {
    return attempt(
            Stream.concat(core().stream(), Stream.of(column)).toList(),
            backend -> {
              backend.append(IDS);
              takesSchema(backend);
              return readable ? held(backend) : List.of();
            })
        .isPresent();
  }

  private Findings findingsOn(Backend backend) throws Exception {
    backend.append(IDS);
    List<Column> columns = readable ? held(backend) : backend.records.columns();
    boolean updates =
        backend instanceof SqlBackend table
            && Backend.succeeds(
                () -> {
                  table.update(1, IDS.size() + 1L);
                  table.delete(2);
                });
    Set<Change> changes = EnumSet.noneOf(Change.class);
    if (backend instanceof WriterBackend && readable) {
      Stream.of(Change.values()).filter(change -> survives(columns, change)).forEach(changes::add);
    }
    return new Findings(columns, takesSchema(backend), updates, changes);
  }

  /**
   * A writer's format may have no other way to know the columns, while a table has them already. It
   * throws where a connector refuses a column's type, which is no fault.
   */
  private boolean takesSchema(Backend backend) {
    SparkSession spark = backend.place.spark();
    boolean likely = backend instanceof WriterBackend;
    if (!loadable || Backend.succeeds(() -> backend.stream(spark, likely))) {
      return likely;
    }
    backend.stream(spark, !likely);
    return !likely;
  }

  private boolean survives(List<Column> columns, Change change) {
    return attempt(
            columns,
            backend -> {
              backend.append(IDS.subList(0, 2));
              if (!((WriterBackend) backend).alter(change)) {
                return false;
              }
              backend.append(IDS.subList(2, IDS.size()));
              return held(backend).equals(backend.records.columns());
            })
        .orElse(false);
  }

  /** The columns whose values have come back, each with the samples that have. */
  private static List<Column> held(Backend backend) throws Exception {
    Records records = backend.records;
    List<Column> columns = records.columns();
    int idAt = columns.indexOf(records.idColumn());
    Map<Long, Row> rows =
        backend.readBack().stream()
            .collect(
                toMap(
                    row -> new BigDecimal(row.get(idAt).toString()).longValueExact(), row -> row));
    if (!rows.keySet().equals(Set.copyOf(IDS))) {
      throw new IOException("The store gave back other rows than were written to it");
    }
    List<Column> held = new ArrayList<>();
    for (Column column : columns) {
      List<Long> spoilt =
          IDS.stream()
              .filter(
                  id ->
                      !areTheSame(
                          records.value(column, id),
                          requireNonNull(rows.get(id)).get(columns.indexOf(column)),
                          column.type()))
              .toList();
      List<Sample> kept =
          column.samples().stream()
              .filter(sample -> spoilt.stream().map(column::sampleFor).noneMatch(sample::equals))
              .toList();
      if (spoilt.isEmpty() || !kept.isEmpty() || column.role().isCore()) {
        held.add(column.with(kept));
      }
    }
    return held;
  }

  private static boolean areTheSame(
      @Nullable Object written, @Nullable Object read, DataType type) {
    try {
      return Objects.equals(PlainValues.of(written, type, ""), PlainValues.of(read, type, ""));
    } catch (IllegalArgumentException ofAnotherType) {
      return false;
    }
  }

  /** What was left out, in words for the report. */
  Optional<String> limitsOf(Findings findings) {
    List<String> lacking = new ArrayList<>();
    for (Column column : wanted) {
      Optional<Column> held =
          findings.columns().stream().filter(each -> each.name().equals(column.name())).findFirst();
      String samples =
          column.samples().stream()
              .filter(sample -> held.isPresent() && !held.get().samples().contains(sample))
              .map(Sample::words)
              .collect(joining(", "));
      if (held.isEmpty()) {
        lacking.add(column.name() + " " + column.type().sql());
      } else if (!samples.isEmpty()) {
        lacking.add(column.name() + " with " + samples);
      }
    }
    String why =
        readable
            ? "These were left out, since the store cannot hold them or the connector refuses their type: "
            : "Nothing but the stream can read the store, so these were left out: ";
    return lacking.isEmpty() || place.spec().kind() == Kind.KAFKA
        ? Optional.empty()
        : Optional.of(why + String.join("; ", lacking) + ".");
  }

  private <T> T on(List<Column> columns, FailableFunction<Backend, T, Exception> experiment)
      throws Exception {
    try (Lease lease = Lease.open(place.forTrial(++stores), columns, removal)) {
      return experiment.apply(lease.backend);
    }
  }

  /** Empty if the store refuses. */
  private <T> Optional<T> attempt(
      List<Column> columns, FailableFunction<Backend, T, Exception> experiment) {
    try {
      return Optional.of(on(columns, experiment));
    } catch (RunProblem problem) {
      throw problem;
    } catch (Exception refused) {
      return Optional.empty();
    }
  }
}
