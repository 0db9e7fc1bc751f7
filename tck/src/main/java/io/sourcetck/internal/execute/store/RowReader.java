package io.sourcetck.internal.execute.store;

import static java.util.stream.Collectors.toMap;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.SchemaChanges;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.guard.Stopwatch.Account;
import io.sourcetck.internal.execute.spark.RowContent;
import io.sourcetck.internal.execute.spark.Schemas;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reduces the rows of a batch to ids, digests and wrong values, with the fixture's help. */
public final class RowReader {
  private static final int ROWS_WITH_TEXT = 20;
  private static final int LONGEST_TEXT = 1000;

  private final RunContext run;
  private final Store store;

  public RowReader(RunContext run, Store store) {
    this.run = run;
    this.store = store;
  }

  public Rows read(List<byte[]> binary, StructType schema) {
    RowContent content = new RowContent(run.spark, schema);
    List<String> texts = binary.stream().map(content::text).toList();
    if (content.forbiddenNull() != null) {
      return new Rows(List.of(), content.forbiddenNull()); // idOf may rely on the schema.
    }
    List<Long> digests =
        texts.stream().map(text -> XXH64.hashUTF8String(UTF8String.fromString(text), 0)).toList();
    List<Row> rows =
        store.isReadOnly()
            ? List.of()
            : run.stopwatch.charge(
                Account.SOURCE, () -> binary.stream().map(content::row).toList());
    List<Optional<Long>> ids =
        rows.isEmpty()
            ? digests.stream().map(Optional::of).toList()
            : withRetractions(ids(rows, schema), rows, schema);
    List<Rows.Print> prints = new ArrayList<>(binary.size());
    for (int i = 0; i < binary.size(); i++) {
      String text = texts.get(i);
      boolean shown = i < ROWS_WITH_TEXT && text.length() <= LONGEST_TEXT;
      if (ids.get(i).isPresent()) {
        List<String> cells =
            store.fixture instanceof SchemaChanges ? content.cells(binary.get(i)) : List.of();
        prints.add(new Rows.Print(ids.get(i).get(), digests.get(i), shown ? text : null, cells));
      }
    }
    ValueComparison values =
        compareValues(
            prints.stream().map(Rows.Print::id).toList(),
            IntStream.range(0, rows.size())
                .filter(i -> ids.get(i).isPresent())
                .mapToObj(rows::get)
                .toList(),
            schema);
    Rows read = new Rows(prints, null, values.compared(), values.wrong(), Schemas.fields(schema));
    if (run.config.get(Config.IN_CODE)) {
      run.discoveries.keep(read, binary.stream().map(content::row).toList());
    }
    return read;
  }

  /** What each row stands for. A pre-image stands for nothing. */
  private List<Optional<Long>> withRetractions(List<Long> ids, List<Row> rows, StructType schema) {
    if (!(store.fixture instanceof Changes changes)) {
      return ids.stream().map(Optional::of).toList();
    }
    List<Boolean> retracts =
        run.fixtureCalls.call(
            "retracts()",
            () ->
                changes instanceof RowsAtOnce all
                    ? all.retractions(rows, schema)
                    : rows.stream().map(changes::retracts).toList());
    return IntStream.range(0, ids.size())
        .mapToObj(
            i -> retracts.get(i) ? store.keys.idOfRetraction(ids.get(i)) : Optional.of(ids.get(i)))
        .toList();
  }

  private ValueComparison compareValues(List<Long> ids, List<Row> rows, StructType schema) {
    ValueComparison values = new ValueComparison(schema, store.schemaHasChanged());
    if (store.fixture instanceof ExpectedValues fixture
        && run.hasCatalogueTwo()
        && !rows.isEmpty()) {
      List<Long> known = ids.stream().filter(store::isCommitted).distinct().toList();
      Map<Long, Map<String, @Nullable Object>> expected =
          run.fixtureCalls.call(
              "valuesOf()",
              () ->
                  fixture instanceof RemoteFixture remote
                      ? remote.valuesOf(known, schema)
                      : known.stream().collect(toMap(id -> id, id -> valuesOf(fixture, id))));
      for (int i = 0; i < rows.size(); i++) {
        values.add(ids.get(i), rows.get(i), expected.getOrDefault(ids.get(i), Map.of()));
      }
    }
    return values;
  }

  private static Map<String, @Nullable Object> valuesOf(ExpectedValues fixture, long id) {
    return Optional.ofNullable(fixture.valuesOf(id))
        .orElseThrow(() -> RunProblem.fixture("The fixture's valuesOf(" + id + ") returned null."));
  }

  /** Once idOf has read other rows, one that it cannot read is the source's doing. */
  private List<Long> identify(List<Row> rows, StructType schema) {
    try {
      return idsOf(rows, schema);
    } catch (RunProblem problem) {
      if (!run.discoveries.idOfHasWorked() || run.fixtureCalls.isHung()) {
        throw problem;
      }
      Row unreadable =
          rows.stream()
              .filter(row -> !isReadable(row, schema))
              .findFirst()
              .orElseThrow(() -> problem);
      throw new SourceFailure(
          Call.EVALUATE,
          "the batch holds a row that is no whole record: %s. %s"
              .formatted(
                  StringUtils.abbreviate(unreadable.toString(), LONGEST_TEXT),
                  problem.getMessage()));
    }
  }

  private boolean isReadable(Row row, StructType schema) {
    try {
      return !idsOf(List.of(row), schema).isEmpty();
    } catch (RunProblem problem) {
      if (run.fixtureCalls.isHung()) {
        throw problem;
      }
      return false;
    }
  }

  private List<Long> idsOf(List<Row> rows, StructType schema) {
    return run.fixtureCalls.call(
        "idOf()",
        () ->
            store.fixture instanceof RowsAtOnce all
                ? all.idsOf(rows, schema)
                : rows.stream().map(store.fixture::idOf).toList());
  }

  private List<Long> ids(List<Row> rows, StructType schema) {
    List<Long> ids = identify(rows, schema);
    store.showed(ids);
    // Only ids that begin with a gap cannot be mistaken for a column of positions.
    if (!run.discoveries.idsProvedRight() && !store.ids().contains(1L)) {
      if (!areAppendedIds(ids)) {
        explainWrongIds(rows, ids, schema);
      } else if (ids.size() > 1) {
        run.discoveries.proveIdsRight();
      }
    }
    if (areAppendedIds(ids)) {
      run.discoveries.sawIdOfWork();
    }
    return ids;
  }

  private boolean areAppendedIds(List<Long> ids) {
    return store.ids().containsAll(ids) && Set.copyOf(ids).size() == ids.size();
  }

  /** Until idOf has been right once, wrong ids may be its doing. The rows themselves can tell. */
  private void explainWrongIds(List<Row> rows, List<Long> ids, StructType schema) {
    StructField holdsIds = null;
    StructField readByIdOf = null;
    for (int column = 0; column < schema.fields().length; column++) {
      List<Long> values = numbersIn(rows, column);
      if (values.equals(ids)) {
        readByIdOf = schema.fields()[column];
      } else if (!values.isEmpty() && areAppendedIds(values)) {
        holdsIds = schema.fields()[column];
      }
    }
    boolean constant = Set.copyOf(ids).size() == 1 && Set.copyOf(rows).size() > 1;
    if (holdsIds != null && readByIdOf != null && !constant) {
      throw wrongColumn(holdsIds, readByIdOf);
    }
    if (holdsIds != null || (constant && readByIdOf == null)) {
      throw RunProblem.fixture(
          "The fixture's idOf() miscounts: it returned %s for the row %s. It must return the id that append() was given for that record."
              .formatted(ids.get(ids.size() - 1), rows.get(rows.size() - 1)));
    }
  }

  /** A source can swap the values of two columns unnoticed only if they are of one type. */
  private RuntimeException wrongColumn(StructField holdsIds, StructField readByIdOf) {
    String seen =
        "The fixture's idOf() reads the column '%s', but the appended ids arrive in '%s'"
            .formatted(readByIdOf.name(), holdsIds.name());
    if (!holdsIds.dataType().equals(readByIdOf.dataType())) {
      return RunProblem.fixture(seen + ": read that one.");
    }
    run.discoveries.doubtIds();
    return new SourceFailure(
        Call.SCHEMA,
        seen
            + ". Check idOf() first; if it is right, the batch's values are not in the schema's order.");
  }

  /** The column's values, if all of them are whole numbers or spell one. */
  private static List<Long> numbersIn(List<Row> rows, int column) {
    List<String> texts = rows.stream().map(row -> String.valueOf(row.get(column))).toList();
    return texts.stream().allMatch(text -> text.matches("-?\\d{1,18}"))
        ? texts.stream().map(Long::valueOf).toList()
        : List.of();
  }
}
