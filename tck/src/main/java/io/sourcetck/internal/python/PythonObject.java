package io.sourcetck.internal.python;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sourcetck.internal.trace.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An object that lives in Python: the subject, a fixture or a transaction. */
record PythonObject(PythonSide python, int number, Consumer<Transcript.Note> notes) {
  static final ObjectMapper JSON = new ObjectMapper();

  JsonNode call(String method, Object... arguments) {
    return callWith(new AtomicReference<>(), method, arguments);
  }

  JsonNode callWith(AtomicReference<@Nullable Object> slot, String method, Object... arguments) {
    JsonNode request =
        JSON.valueToTree(
            Map.of("target", number, "method", method, "arguments", List.of(arguments)));
    JsonNode reply = parse(python.call(request.toString(), slot));
    if (reply.has("traceback")) {
      throw new IllegalStateException(reply.get("traceback").asText());
    }
    reply.path("program").forEach(told -> notes.accept(noteOf(told)));
    return reply.path("result");
  }

  /** A mark's name, or else a part, a form and its values. */
  private static Transcript.Note noteOf(JsonNode told) {
    if (told.isTextual()) {
      return Transcript.Mark.valueOf(told.asText());
    }
    List<Object> values = new ArrayList<>();
    told.get(2).forEach(value -> values.add(JSON.convertValue(value, Object.class)));
    return new Transcript.Code(
        Transcript.Part.valueOf(told.get(0).asText()), told.get(1).asText(), values);
  }

  /** The same object, whose calls and results tell this of what they do. */
  PythonObject telling(Consumer<Transcript.Note> listener) {
    return new PythonObject(python, number, listener);
  }

  PythonObject subject() {
    return new PythonObject(python, 0, notes);
  }

  /** The object that a call has returned. */
  PythonObject at(JsonNode handle) {
    return new PythonObject(python, handle.asInt(), notes);
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }
}
