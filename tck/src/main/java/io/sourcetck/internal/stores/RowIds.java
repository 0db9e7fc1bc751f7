package io.sourcetck.internal.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sourcetck.ability.Changes;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.spark.SqlLiterals;
import io.sourcetck.internal.execute.store.RowsAtOnce;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Tells which record each row of the stream stands for, and whether it takes that record back. */
record RowIds(Backend backend, @Nullable Changes changes) implements RowsAtOnce {
  private static final Pattern LEADING_NUMBER = Pattern.compile("-?\\d+");

  @Override
  public List<Long> idsOf(List<Row> rows, StructType schema) {
    Optional<String> given = backend.spec.one(Part.ID).map(String::strip);
    String source = given.orElseGet(backend::idColumn);
    OptionalInt column =
        IntStream.range(0, schema.size())
            .filter(i -> schema.fieldNames()[i].equalsIgnoreCase(source))
            .findFirst();
    if (column.isEmpty() && given.isEmpty()) {
      throw RunProblem.setup(
          "The stream has no column %s, but only %s. Say where the id is, with --id or withId."
              .formatted(source, String.join(", ", schema.fieldNames())));
    }
    List<Row> holders = column.isPresent() ? rows : evaluate(source, rows, schema);
    return IntStream.range(0, rows.size())
        .mapToObj(
            i ->
                backend
                    .idOfATombstone(rows.get(i))
                    .orElseGet(() -> numberIn(holders.get(i).get(column.orElse(0)))))
        .toList();
  }

  @Override
  public List<Boolean> retractions(List<Row> rows, StructType schema) {
    return backend
        .spec
        .one(Part.RETRACTIONS)
        .map(
            condition ->
                evaluate(condition, rows, schema).stream()
                    .map(row -> Boolean.TRUE.equals(row.get(0)))
                    .toList())
        .orElseGet(
            () ->
                rows.stream()
                    .map(
                        row ->
                            backend.idOfATombstone(row).isPresent()
                                || (changes != null && changes.retracts(row)))
                    .toList());
  }

  /** Both answers as one expression. A row that takes a record back has its negative id. */
  String inSql() {
    String id =
        "string(" + backend.spec.one(Part.ID).orElse(SqlLiterals.column(backend.idColumn())) + ")";
    String retractions =
        backend.idOfATombstone()
            + backend
                .spec
                .one(Part.RETRACTIONS)
                .map(condition -> "WHEN %s THEN '-' || %s ".formatted(condition, id))
                .orElse("");
    return retractions.isEmpty() ? id : "CASE " + retractions + "ELSE " + id + " END";
  }

  /** Spark's optimizer works this out with no job, and keeps the order. */
  private List<Row> evaluate(String expression, List<Row> rows, StructType schema) {
    return backend
        .place
        .spark()
        .createDataFrame(rows, schema)
        .selectExpr(expression)
        .collectAsList();
  }

  private static long numberIn(@Nullable Object value) {
    Matcher number = LEADING_NUMBER.matcher(value == null ? "" : textOf(value));
    if (!number.lookingAt()) {
      throw new IllegalArgumentException(
          "The row has " + (value == null ? "null" : "no number") + " for its id");
    }
    return Long.parseLong(number.group());
  }

  static String textOf(Object value) {
    return value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
  }
}
