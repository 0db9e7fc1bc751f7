package io.sourcetck.internal.stores;

import static java.util.Objects.requireNonNull;

import io.sourcetck.ability.SchemaChanges.Change;
import io.sourcetck.internal.stores.Column.Role;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What one fixture's records hold, under the columns that its store has now. */
final class Records {
  private static final long PAST_32_BITS = 1L << 32;

  private final List<Column> columns;
  private final Map<Long, Long> keys = new HashMap<>();
  private final Map<Long, Integer> partitionOfKey = new HashMap<>();
  private int partitions = 1;
  private long lastId;
  private long wideAbove = Long.MAX_VALUE;
  private long extraAbove = Long.MAX_VALUE;

  Records(List<Column> columns) {
    this.columns = new ArrayList<>(columns);
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  StructType schema() {
    return Column.schemaOf(columns);
  }

  Optional<Column> find(Role role) {
    return columns.stream().filter(column -> column.role() == role).findFirst();
  }

  Column idColumn() {
    return find(Role.ID).orElseThrow();
  }

  /** Takes in new records, and returns their rows. */
  List<Row> add(List<Long> ids) {
    for (long id : ids) {
      partitionOfKey.put(id, (int) (id % partitions));
      lastId = Math.max(lastId, id);
    }
    return ids.stream().map(this::rowOf).toList();
  }

  /** Takes in an update, and returns the values that it sets: numbers and plain words. */
  Map<String, Object> replace(long id, long newId) {
    keys.put(newId, keyOf(id));
    lastId = Math.max(lastId, newId);
    Map<String, Object> values = new LinkedHashMap<>();
    columns.stream()
        .filter(column -> column.role().followsTheId())
        .forEach(column -> values.put(column.name(), requireNonNull(value(column, newId))));
    return values;
  }

  Row rowOf(long id) {
    return RowFactory.create(columns.stream().map(column -> value(column, id)).toArray());
  }

  long keyOf(long id) {
    return keys.getOrDefault(id, id);
  }

  int partitionOf(long id) {
    return partitionOfKey.getOrDefault(keyOf(id), 0);
  }

  /** Returns the new count. */
  int addPartition() {
    return ++partitions;
  }

  @Nullable Object value(Column column, long id) {
    return switch (column.role()) {
      case ID -> typed(column, id);
      case KEY -> keyOf(id);
      case PARTITION -> partitionOf(id);
      case AMOUNT -> typed(column, id > wideAbove ? PAST_32_BITS + id : id);
      case NOTE -> "note" + id;
      case PAYLOAD -> "payload" + keyOf(id);
      case EXTRA -> id > extraAbove ? "extra" + id : null;
      case SAMPLES -> column.sampleFor(keyOf(id)).value().apply(keyOf(id));
    };
  }

  private static Object typed(Column column, long number) {
    return switch (HardRows.kindOf(column.type())) {
      case "int" -> Integer.valueOf((int) number);
      case "string" -> Long.toString(number);
      case "decimal" -> BigDecimal.valueOf(number);
      default -> Long.valueOf(number);
    };
  }

  /** Empty if the change has been made, or has no column to be made to. */
  Optional<Alteration> plan(Change change) {
    return switch (change) {
      case ADD_COLUMN ->
          Optional.of(Column.of("extra", DataTypes.StringType, Role.EXTRA))
              .filter(
                  extra ->
                      columns.stream()
                          .noneMatch(column -> column.name().equalsIgnoreCase(extra.name())))
              .map(extra -> new Alteration(change, extra, extra));
      case DROP_COLUMN -> find(Role.PAYLOAD).map(old -> new Alteration(change, old, old));
      case RENAME_COLUMN ->
          find(Role.NOTE)
              .filter(old -> old.name().equals("note"))
              .map(old -> new Alteration(change, old, Column.of("remark", old.type(), old.role())));
      case WIDEN_TYPE ->
          find(Role.AMOUNT)
              .filter(old -> old.type().equals(DataTypes.IntegerType))
              .map(
                  old ->
                      new Alteration(
                          change, old, Column.of(old.name(), DataTypes.LongType, old.role())));
    };
  }

  void apply(Alteration made) {
    if (made.change() == Change.ADD_COLUMN) {
      columns.add(made.after());
      extraAbove = lastId;
    } else if (made.change() == Change.DROP_COLUMN) {
      columns.remove(made.before());
    } else {
      columns.set(columns.indexOf(made.before()), made.after());
      wideAbove = made.change() == Change.WIDEN_TYPE ? lastId : wideAbove;
    }
  }

  /** One change of the schema, and the column that it is made to. */
  record Alteration(Change change, Column before, Column after) {}
}
