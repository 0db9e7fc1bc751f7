package io.sourcetck.internal.execute.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Spells values in Spark SQL, so that they mean the same in every session. */
public final class SqlLiterals {
  private static final Pattern LONG_RUN = Pattern.compile("(\\w)\\1{79}+\\1*+");

  private SqlLiterals() {}

  /** Takes the values of a row, and their {@link PlainValues plain forms}. */
  public static String of(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof Row row) {
      return call("struct", IntStream.range(0, row.size()).mapToObj(row::get));
    } else if (value instanceof PlainValues.Struct struct) {
      return call("struct", struct.fields().values().stream());
    } else if (value instanceof List<?> list) {
      return call("array", list.stream());
    } else if (value instanceof Map<?, ?> map) {
      return call(
          "map",
          map.entrySet().stream().flatMap(pair -> Stream.of(pair.getKey(), pair.getValue())));
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(0, bytes);
      return of(bytes);
    } else if (value instanceof byte[] bytes) {
      String text = new String(bytes, UTF_8);
      return Arrays.equals(text.getBytes(UTF_8), bytes)
              && text.chars().noneMatch(Character::isISOControl)
          ? "binary(" + text(text) + ")"
          : "X'" + HexFormat.of().formatHex(bytes) + "'";
    }
    return scalar(value);
  }

  private static String scalar(Object value) {
    if (value instanceof Double || value instanceof Float) {
      return (value instanceof Float ? "float('" : "double('") + value + "')";
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString() + "BD";
    } else if (value instanceof Number || value instanceof Boolean) {
      return value.toString();
    }
    String type =
        Map.of(
                Instant.class,
                "TIMESTAMP",
                LocalDate.class,
                "DATE",
                LocalDateTime.class,
                "TIMESTAMP_NTZ")
            .getOrDefault(value.getClass(), "");
    return type + text(value.toString());
  }

  private static String call(String function, Stream<? extends @Nullable Object> arguments) {
    return arguments.map(SqlLiterals::of).collect(joining(", ", function + "(", ")"));
  }

  private static String text(String text) {
    Matcher run = LONG_RUN.matcher(text);
    if (run.find()) {
      return "concat(%s, repeat('%s', %s), %s)"
          .formatted(
              text(text.substring(0, run.start())),
              run.group(1),
              run.end() - run.start(),
              text(text.substring(run.end())));
    }
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
  }

  public static String column(String name) {
    return name.matches("[A-Za-z]\\w*") ? name : "`" + name.replace("`", "``") + "`";
  }
}
