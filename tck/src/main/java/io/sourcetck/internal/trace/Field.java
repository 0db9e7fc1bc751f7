package io.sourcetck.internal.trace;

import java.io.Serializable;
import java.util.List;

/**
 * A column of a schema.
 *
 * @param type the type without names and nullability, which is all that binding by position needs
 * @param declaration the name, type and nullability in full
 */
public record Field(String name, String type, String declaration) implements Serializable {

  /** Whether rows of the one schema can be bound by position to the other. */
  public static boolean sameTypes(List<Field> some, List<Field> others) {
    return some.stream()
        .map(Field::type)
        .toList()
        .equals(others.stream().map(Field::type).toList());
  }
}
