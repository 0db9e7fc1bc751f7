package io.sourcetck.internal.code;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.util.Set;
import java.util.stream.Stream;

/** Finds static fields, and fields of Scala objects, that a source changes as it runs. */
final class StaticState {
  private static final String PROVIDER = "org.apache.spark.sql.sources.StreamSourceProvider";
  private static final int MAX_FILES = 2;

  private StaticState() {}

  static CodeHints.Result in(Connector connector) {
    Stream<JavaCodeUnit> entries =
        Stream.concat(
            connector.classes().stream().filter(Connector::isSource).flatMap(connector::codeOf),
            connector.methods(PROVIDER, "createSource"));
    Set<JavaCodeUnit> code = new Reach(connector, entries, MAX_FILES).code();
    return CodeHints.Result.of(
        code.size(),
        connector.classes().stream()
            .flatMap(type -> type.getFields().stream())
            .filter(StaticState::isStatic)
            .flatMap(field -> firstChange(field, code)));
  }

  /** Scala 2.12 keeps an object's fields on its one instance. */
  private static boolean isStatic(JavaField field) {
    return field.getModifiers().contains(JavaModifier.STATIC)
        || field.getOwner().tryGetField("MODULE$").isPresent();
  }

  private static Stream<Hint> firstChange(JavaField field, Set<JavaCodeUnit> code) {
    return Stream.concat(Fields.reassignments(field), Fields.updates(field))
        .filter(change -> code.contains(change.getOrigin()))
        .map(change -> hint(field, change))
        .min(Hint.ORDER)
        .stream();
  }

  private static Hint hint(JavaField field, JavaAccess<?> change) {
    return new Hint(
        change.getSourceCodeLocation(),
        "%s changes the static %s, which all sources of a JVM share and no other node sees."
            .formatted(Hint.name(change.getOrigin()), Hint.name(field)));
  }
}
