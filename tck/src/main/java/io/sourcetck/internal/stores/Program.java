package io.sourcetck.internal.stores;

import static java.util.stream.Collectors.joining;

import io.sourcetck.internal.execute.spark.SqlLiterals;
import io.sourcetck.internal.trace.Transcript.Code;
import io.sourcetck.internal.trace.Transcript.Note;
import io.sourcetck.internal.trace.Transcript.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What one store does, as the Java of a reproduction that needs no part of the kit. The helpers
 * that it calls are in the reproduction's skeleton.
 */
final class Program {
  private static final int MOST_ROWS_SPELT_OUT = 8;

  private final Consumer<Note> notes;
  private @Nullable StructType columns;

  Program(Consumer<Note> notes) {
    this.notes = notes;
  }

  void step(String form, Object... values) {
    tell(Part.STEP, form, values);
  }

  /** The expression runs when the program ends. */
  void removal(String form, Object... values) {
    tell(Part.CLOSE, "attempt(() -> " + form + ");", values);
  }

  void tell(Part part, String form, Object... values) {
    notes.accept(new Code(part, form, List.of(values)));
  }

  void stream(
      Map<String, String> options, @Nullable StructType schema, String loading, Object... more) {
    List<Object> values = new ArrayList<>(List.of(options));
    values.addAll(List.of(more));
    if (schema != null) {
      declare(schema);
    }
    String reader = "return spark.readStream().options(%s).options(options)";
    tell(
        Part.STREAM,
        reader + (schema == null ? "" : ".schema(columns)") + loading + ";",
        values.toArray());
  }

  /** The argument of the helper {@code frameOf}. */
  Supplier<String> rows(List<Long> ids, List<Row> rows, StructType schema) {
    declare(schema);
    return () -> rows.size() <= MOST_ROWS_SPELT_OUT ? speltOut(rows) : counted(ids, rows);
  }

  private void declare(StructType schema) {
    if (!schema.equals(columns)) {
      columns = schema;
      step("columns = %s;", (Supplier<String>) schema::toDDL);
    }
  }

  private static String speltOut(List<Row> rows) {
    return rows.stream().map(SqlLiterals::of).collect(joining(",\n ", "array(", ")"));
  }

  /** Many rows are there for their count, so they follow the pattern of the last one. */
  private static String counted(List<Long> ids, List<Row> rows) {
    long last = ids.get(ids.size() - 1);
    return IntStream.range(0, rows.get(0).size())
        .mapToObj(
            column ->
                patternOf(rows.stream().map(row -> row.get(column)).toList(), ids.get(0), last))
        .collect(
            joining(
                ",\n ",
                "transform(sequence(" + ids.get(0) + ", " + last + "), id -> struct(",
                "))"));
  }

  private static String patternOf(List<@Nullable Object> values, long first, long last) {
    for (int period = 1; period <= MOST_ROWS_SPELT_OUT / 2; period++) {
      if (values.subList(period, values.size()).equals(values.subList(0, values.size() - period))) {
        String turns = SqlLiterals.of(values.subList(0, period));
        return period == 1
            ? SqlLiterals.of(values.get(0))
            : "%s[(id - %s) %% %s]".formatted(turns, first, period);
      }
    }
    Object value = values.get(values.size() - 1);
    String literal = SqlLiterals.of(value);
    if (value instanceof String || value instanceof byte[]) {
      return "regexp_replace(string(%s), '(?<![0-9])%s(?![0-9])', string(id))"
          .formatted(literal, last);
    }
    boolean counts =
        value instanceof Number end
            && values.get(0) instanceof Number start
            && end.longValue() - start.longValue() == last - first;
    return !counts ? literal : literal.equals("" + last) ? "id" : "id - " + last + " + " + literal;
  }
}
