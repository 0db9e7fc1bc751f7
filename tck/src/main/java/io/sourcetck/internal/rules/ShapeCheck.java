package io.sourcetck.internal.rules;

import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Event.SchemaReported;
import io.sourcetck.internal.trace.Event.Shape;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Field;
import io.sourcetck.internal.trace.Rows;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares frames, rows and {@code schema()} with the schema that the stream declares. */
final class ShapeCheck {

  private ShapeCheck() {}

  static void observe(Scene scene) {
    List<Field> declared = List.of();
    boolean v2 = false;
    for (int at = 0; at < scene.trace.size(); at++) {
      Event event = scene.trace.event(at);
      if (event instanceof Starting start) {
        declared = start.declared();
        v2 = start.v2();
      } else if (event instanceof Requested request) {
        String frame = "The frame for " + request.range();
        if (!v2) {
          scene.observe(at, Rule.BATCH_IS_STREAMING, notStreaming(frame, request.shape()));
        }
        scene.observe(
            at,
            Rule.BATCH_MATCHES_SCHEMA,
            mismatch(v2 ? "readSchema()" : frame, request.shape().fields(), declared));
      } else if (event instanceof SchemaReported reported) {
        scene.observe(
            at, Rule.BATCH_MATCHES_SCHEMA, mismatch("schema()", reported.fields(), declared));
      } else if (event instanceof Evaluated read) {
        scene.observe(at, Rule.BATCH_MATCHES_SCHEMA, forbiddenNull(read.rows()));
      }
    }
  }

  private static @Nullable Symptom notStreaming(String frame, Shape shape) {
    return shape.notStreaming() == null
        ? null
        : Symptom.of(
            Symptom.Kind.HARMLESS_HERE,
            frame
                + " is not a streaming batch, so Spark fails the query: "
                + shape.notStreaming()
                + ".");
  }

  private static @Nullable Symptom mismatch(String what, List<Field> actual, List<Field> declared) {
    String both =
        " has the columns " + text(actual) + ", but the stream declares " + text(declared) + ".";
    if (!Field.sameTypes(actual, declared)) {
      return Symptom.wrong(what + both);
    }
    if (isReordered(actual, declared)) {
      return Symptom.wrong(
          what + both + " Spark binds by position, so the values land in the wrong columns.");
    }
    return actual.equals(declared)
        ? null
        : Symptom.remark(what + both + " Spark binds by position and ignores the difference.");
  }

  /** Other names are mere aliases, unless one is the declared name of another position. */
  private static boolean isReordered(List<Field> actual, List<Field> declared) {
    List<String> names = declared.stream().map(Field::name).toList();
    return IntStream.range(0, actual.size())
        .anyMatch(
            i ->
                !actual.get(i).name().equals(names.get(i)) && names.contains(actual.get(i).name()));
  }

  private static @Nullable Symptom forbiddenNull(Rows rows) {
    return rows.forbiddenNull() == null
        ? null
        : Symptom.wrong(
            "The column '" + rows.forbiddenNull() + "' holds a null, but is declared not null.");
  }

  private static String text(List<Field> fields) {
    return fields.stream().map(Field::declaration).collect(Collectors.joining(", ", "(", ")"));
  }
}
