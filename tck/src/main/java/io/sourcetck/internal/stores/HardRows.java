package io.sourcetck.internal.stores;

import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.stores.Column.Role;
import io.sourcetck.internal.stores.Column.Sample;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The columns that a store is asked to hold, with the values that readers tend to get wrong. */
final class HardRows {
  /** No column has more samples. */
  static final int MOST_SAMPLES = 7;

  private static final String HARD_COLUMNS =
      "some_text STRING, small_number INT, big_number BIGINT, real_number DOUBLE, price DECIMAL(38, 10), flag BOOLEAN, day_of DATE, moment TIMESTAMP, raw_bytes BINARY, numbers ARRAY<INT>, pair STRUCT<number: INT, text: STRING>, tags MAP<STRING, BIGINT>";

  private static final int LARGE = 100_000;

  private HardRows() {}

  static List<Column> wantedBy(StoreSpec spec) {
    return spec.one(Part.SCHEMA)
        .map(ddl -> usersOwn(ddl, spec.one(Part.ID).orElse("")))
        .orElseGet(() -> kitsOwn(spec.kind() == StoreSpec.Kind.TABLE));
  }

  private static List<Column> kitsOwn(boolean ofATable) {
    List<Column> columns = new ArrayList<>();
    columns.add(Column.of("id", DataTypes.LongType, Role.ID));
    columns.add(Column.of("amount", DataTypes.IntegerType, Role.AMOUNT));
    columns.add(Column.of("note", DataTypes.StringType, Role.NOTE));
    columns.add(Column.of("payload", DataTypes.StringType, Role.PAYLOAD));
    Stream.of(StructType.fromDDL(HARD_COLUMNS).fields())
        .map(HardRows::sampled)
        .forEach(columns::add);
    Sample large = sample("a large value", HardRows::largeFor);
    columns.add(new Column("large_text", DataTypes.StringType, Role.SAMPLES, List.of(large)));
    if (ofATable) {
      columns.add(Column.of("record_key", DataTypes.LongType, Role.KEY));
      columns.add(Column.of("part", DataTypes.IntegerType, Role.PARTITION));
    }
    return columns;
  }

  /** Large for the second record of a history, whose ids begin at 1 or at 101. */
  static String largeFor(long id) {
    return "x".repeat(id == 2 || id == 102 ? LARGE : 1);
  }

  private static List<Column> usersOwn(String ddl, String id) {
    List<StructField> fields = parse(ddl);
    StructField ofIds =
        fields.stream()
            .filter(field -> field.name().equalsIgnoreCase(id.strip()))
            .findFirst()
            .orElse(fields.get(0));
    if (!kindOf(ofIds.dataType()).matches("int|bigint|string|decimal")) {
      throw RunProblem.setup(
          "The column %s cannot hold the id: give it the type BIGINT, INT or STRING, or name another with --id."
              .formatted(ofIds.name()));
    }
    return fields.stream()
        .map(
            field ->
                field.equals(ofIds)
                    ? Column.of(field.name(), field.dataType(), Role.ID)
                    : sampled(field))
        .toList();
  }

  private static List<StructField> parse(String ddl) {
    try {
      return List.of(StructType.fromDDL(ddl).fields());
    } catch (Exception e) {
      throw RunProblem.setup(
          "The schema is no list of columns such as 'id BIGINT, body STRING': "
              + String.valueOf(e.getMessage()).strip().lines().findFirst().orElse(""));
    }
  }

  private static Column sampled(StructField field) {
    return new Column(
        field.name(),
        field.dataType(),
        Role.SAMPLES,
        samplesOf(field.dataType(), field.nullable()));
  }

  /** The type's name, without its precision or its elements. */
  static String kindOf(DataType type) {
    return type.catalogString().replaceFirst("[(<].*", "");
  }

  private static List<Sample> samplesOf(DataType type, boolean nullable) {
    List<Sample> samples = new ArrayList<>(valuesOf(type));
    if (nullable && !samples.isEmpty()) {
      samples.add(Math.min(2, samples.size()), sample("null", id -> null));
    }
    return samples;
  }

  /** Empty for a type of which the kit knows no values. */
  private static List<Sample> valuesOf(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimals(decimal);
    } else if (type instanceof ArrayType array) {
      List<Sample> elements = samplesOf(array.elementType(), array.containsNull());
      return nested(
          elements,
          id -> elements.stream().map(each -> each.value().apply(id)).toList(),
          id -> List.of());
    } else if (type instanceof MapType map) {
      List<Sample> keys = valuesOf(map.keyType());
      List<Sample> values = samplesOf(map.valueType(), map.valueContainsNull());
      return nested(
          keys.isEmpty() ? keys : values,
          id -> Collections.singletonMap(pick(keys, id), pick(values, id)),
          id -> Map.of());
    } else if (type instanceof StructType struct) {
      List<List<Sample>> fields =
          Stream.of(struct.fields())
              .map(field -> samplesOf(field.dataType(), field.nullable()))
              .toList();
      return fields.contains(List.of())
          ? List.of()
          : List.of(
              sample(
                  "a struct",
                  id ->
                      RowFactory.create(fields.stream().map(field -> pick(field, id)).toArray())));
    }
    return scalars(kindOf(type));
  }

  private static List<Sample> nested(
      List<Sample> parts,
      LongFunction<@Nullable Object> full,
      LongFunction<@Nullable Object> empty) {
    return parts.isEmpty()
        ? parts
        : List.of(sample("nested values", full), sample("no elements", empty));
  }

  private static @Nullable Object pick(List<Sample> samples, long id) {
    return samples.get((int) (id % samples.size())).value().apply(id);
  }

  private static List<Sample> scalars(String kind) {
    return switch (kind) {
      case "string" ->
          List.of(
              sample("plain text", id -> "text" + id),
              sample("text outside ASCII", id -> "Zoë 名前 😀 " + id),
              sample("empty text", id -> ""),
              sample("text with spaces around it", id -> " " + id + " "),
              sample("quotes and backslashes", id -> "it's \"" + id + "\", \\n;"),
              sample("a line break", id -> "two\nlines\t" + id));
      case "varchar", "char" -> constants("a", "é");
      case "tinyint" -> constants((byte) 7, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case "smallint" -> constants((short) 7, Short.MIN_VALUE, Short.MAX_VALUE);
      case "int" -> constants(7, Integer.MIN_VALUE, Integer.MAX_VALUE, 0);
      case "bigint" -> constants(7L, (1L << 53) + 1, Long.MIN_VALUE, Long.MAX_VALUE);
      case "float" -> constants(1.5f, 0.1f, Float.MAX_VALUE, Float.NaN);
      case "double" -> constants(1.5, 0.1 + 0.2, -Double.MAX_VALUE, Double.MIN_NORMAL, Double.NaN);
      case "boolean" -> constants(true, false);
      case "date" ->
          constants(
              LocalDate.of(2024, 2, 29), LocalDate.of(1969, 12, 31), LocalDate.of(9999, 12, 31));
      // The third and fourth are one time of day in Europe, an hour apart.
      case "timestamp" ->
          constants(
              Stream.of(
                      "2024-06-01T12:00:00Z",
                      "2024-03-10T02:30:00.123456Z",
                      "2024-10-27T00:30:00Z",
                      "2024-10-27T01:30:00Z",
                      "1969-12-31T23:59:59.999Z",
                      "2038-01-19T03:14:08Z")
                  .map(Instant::parse)
                  .toArray());
      case "timestamp_ntz" ->
          constants(
              Stream.of("2024-06-01T12:00:00", "2024-03-10T02:30:00.123456", "2024-03-31T02:30:00")
                  .map(LocalDateTime::parse)
                  .toArray());
      case "binary" ->
          List.of(
              sample("plain bytes", id -> new byte[] {1, 2, 3}),
              sample("bytes that are no text", id -> new byte[] {0, -1, -61, 40, (byte) id}),
              sample("no bytes", id -> new byte[0]));
      default -> List.of();
    };
  }

  private static List<Sample> decimals(DecimalType type) {
    Function<String, BigDecimal> of =
        digits -> new BigDecimal(new BigInteger(digits), type.scale());
    return constants(
        of.apply("1" + "0".repeat(Math.min(type.scale(), type.precision() - 1))),
        of.apply("1234567891".repeat(4).substring(0, type.precision())),
        of.apply("-" + "9".repeat(type.precision())),
        of.apply("1"));
  }

  private static List<Sample> constants(Object... values) {
    return Stream.of(values).map(value -> sample(value.toString(), id -> value)).toList();
  }

  private static Sample sample(String words, LongFunction<@Nullable Object> value) {
    return new Sample(words, value);
  }
}
