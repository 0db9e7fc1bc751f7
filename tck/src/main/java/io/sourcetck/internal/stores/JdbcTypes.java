package io.sourcetck.internal.stores;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Spark's types in one database. */
record JdbcTypes(Set<String> known) {
  /** In the order of preference. A type without a time zone cannot hold an instant. */
  private static final Map<String, List<String>> NAMES =
      Map.ofEntries(
          Map.entry("string", List.of("LONGTEXT", "TEXT", "CHARACTER VARYING", "VARCHAR(4000)")),
          Map.entry("bigint", List.of("BIGINT", "INT8", "NUMERIC(19)")),
          Map.entry("int", List.of("INTEGER")),
          Map.entry("smallint", List.of("SMALLINT")),
          Map.entry("double", List.of("DOUBLE PRECISION")),
          Map.entry("float", List.of("REAL")),
          Map.entry("boolean", List.of("BOOLEAN")),
          Map.entry("date", List.of("DATE")),
          Map.entry("timestamp", List.of("TIMESTAMP(6) WITH TIME ZONE")),
          Map.entry("timestamp_ntz", List.of("DATETIME(6)", "TIMESTAMP(6)")),
          Map.entry("binary", List.of("BYTEA", "LONGBLOB", "BINARY VARYING", "BLOB")));

  static JdbcTypes of(Connection db) throws SQLException {
    Set<String> known = new HashSet<>();
    try (ResultSet types = db.getMetaData().getTypeInfo()) {
      while (types.next()) {
        known.add(types.getString("TYPE_NAME").toUpperCase(Locale.ROOT));
      }
    }
    return new JdbcTypes(known);
  }

  /** The first name that the driver lists, or else the last, which the trial may then rule out. */
  String nameOf(DataType type) {
    List<String> names = NAMES.getOrDefault(HardRows.kindOf(type), List.of(type.sql()));
    return names.stream()
        .filter(name -> known.contains(name.replaceFirst("\\(.*", "")))
        .findFirst()
        .orElse(names.get(names.size() - 1));
  }

  static void set(PreparedStatement insert, int at, @Nullable Object value) throws SQLException {
    insert.setObject(at, value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
  }

  static @Nullable Object get(ResultSet row, int at, DataType type) throws SQLException {
    Object value =
        switch (HardRows.kindOf(type)) {
          case "string", "varchar", "char" -> row.getString(at);
          case "binary" -> row.getBytes(at);
          case "boolean" -> row.getBoolean(at);
          case "float" -> row.getFloat(at);
          case "date" -> row.getObject(at, LocalDate.class);
          case "timestamp" -> row.getObject(at, OffsetDateTime.class);
          case "timestamp_ntz" -> row.getObject(at, LocalDateTime.class);
          default -> row.getObject(at);
        };
    return row.wasNull() ? null : value;
  }
}
