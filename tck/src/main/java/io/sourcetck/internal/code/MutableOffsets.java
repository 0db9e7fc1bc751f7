package io.sourcetck.internal.code;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.util.List;
import java.util.regex.Pattern;

/** Finds offsets that can change after Spark has logged them. */
final class MutableOffsets {
  private static final Pattern MADE_TO_CHANGE =
      Pattern.compile(
          "java\\.util\\.concurrent\\..*|scala\\.collection\\.(mutable|concurrent)\\..*");

  private MutableOffsets() {}

  static CodeHints.Result in(Connector connector) {
    List<JavaClass> offsets = connector.subtypesOf(Connector.OFFSET).toList();
    return CodeHints.Result.of(
        offsets.size(),
        offsets.stream()
            .flatMap(offset -> offset.getFields().stream())
            .filter(field -> !field.getModifiers().contains(JavaModifier.STATIC))
            .filter(MutableOffsets::isMutable)
            .map(MutableOffsets::hint));
  }

  private static boolean isMutable(JavaField field) {
    return Fields.isVariable(field)
        || MADE_TO_CHANGE.matcher(field.getRawType().getName()).matches()
        || Fields.updates(field).findAny().isPresent();
  }

  private static Hint hint(JavaField field) {
    return new Hint(
        Fields.location(field),
        "%s is mutable. Spark keeps an offset and compares it with later ones, so make a new one."
            .formatted(Hint.name(field)));
  }
}
