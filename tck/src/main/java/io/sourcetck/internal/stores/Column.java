package io.sourcetck.internal.stores;

import java.util.List;
import java.util.function.LongFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One column of a ready-made store.
 *
 * @param samples the values that records take in turn, from the plainest to the oddest
 */
record Column(String name, DataType type, Role role, List<Sample> samples) {
  /** What decides a column's value. */
  enum Role {
    ID,
    /** The id of a record's first version, for a primary key. */
    KEY,
    PARTITION,
    /** The id again, and past 32 bits once the column is widened. */
    AMOUNT,
    /** A text that a schema change renames. */
    NOTE,
    /** A text that a schema change drops. */
    PAYLOAD,
    /** A text that a schema change has added. */
    EXTRA,
    SAMPLES;

    /** No store is tried without these. */
    boolean isCore() {
      return this == ID || this == KEY;
    }

    /** An update sets these. The others stay as the record's first version had them. */
    boolean followsTheId() {
      return this == ID || this == AMOUNT || this == NOTE || this == EXTRA;
    }
  }

  /** One value, which may be made of a record's id. */
  record Sample(String words, LongFunction<@Nullable Object> value) {}

  static Column of(String name, DataType type, Role role) {
    return new Column(name, type, role, List.of());
  }

  Column with(List<Sample> kept) {
    return new Column(name, type, role, kept);
  }

  Column plain() {
    return with(samples.stream().limit(1).toList());
  }

  Column withoutItsOddest() {
    return samples.size() < 2 ? this : with(samples.subList(0, samples.size() - 1));
  }

  Sample sampleFor(long key) {
    return samples.get((int) (key % samples.size()));
  }

  static StructType schemaOf(List<Column> columns) {
    StructType schema = new StructType();
    for (Column column : columns) {
      schema = schema.add(column.name, column.type);
    }
    return schema;
  }
}
