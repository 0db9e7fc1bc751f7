package io.sourcetck.zoo;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.spark.sql.execution.streaming.Offset;

/** The usual offset of the zoo. It has two keys, so that the kit can respell it. */
class Position extends Offset {
  private static final ObjectMapper JSON = new ObjectMapper();

  final long value;

  Position(long value) {
    this.value = value;
  }

  /** An offset with any text. */
  static Offset spelled(String text) {
    return new Offset() {
      @Override
      public String json() {
        return text;
      }
    };
  }

  static JsonNode tree(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** The first release wrote a bare number. */
  static long parse(String json) {
    JsonNode tree = tree(json);
    return tree.isNumber() ? tree.asLong() : tree.required("position").asLong();
  }

  @Override
  public String json() {
    return "{\"version\":2,\"position\":" + value + "}";
  }
}
