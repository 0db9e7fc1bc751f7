package io.sourcetck.internal.code;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.SourceCodeLocation;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds a V1 source that casts an offset from Spark to its own class. After a restart that offset
 * is a {@code SerializedOffset}. V2 is exempt: there Spark calls {@code deserializeOffset} first.
 */
final class OffsetCasts {
  private static final Set<String> GENERAL = Set.of(Connector.OFFSET, Connector.V1_OFFSET);

  private OffsetCasts() {}

  static CodeHints.Result in(Connector connector) {
    Stream<JavaCodeUnit> entries =
        connector.methods(Connector.SOURCE, "getBatch", "commit", "latestOffset");
    Set<JavaCodeUnit> code = new Reach(connector, entries, Integer.MAX_VALUE).code();
    return CodeHints.Result.of(
        code.size(),
        code.stream()
            .filter(OffsetCasts::takesAnOffset)
            .filter(unit -> !hasPathForSerialized(connector, unit))
            .flatMap(OffsetCasts::casts));
  }

  private static boolean takesAnOffset(JavaCodeUnit unit) {
    return unit.getParameterTypes().stream()
        .flatMap(type -> type.getAllInvolvedRawTypes().stream())
        .anyMatch(OffsetCasts::isGeneral);
  }

  /** A type test, and a way on for an offset that fails it. */
  private static boolean hasPathForSerialized(Connector connector, JavaCodeUnit unit) {
    return unit.getInstanceofChecks().stream().anyMatch(test -> isSerialized(test.getRawType()))
        || (unit.getInstanceofChecks().stream()
                .anyMatch(test -> test.getRawType().isAssignableTo(Connector.OFFSET))
            && new Reach(connector, Stream.of(unit), Integer.MAX_VALUE)
                .code().stream().anyMatch(OffsetCasts::readsJson));
  }

  private static boolean readsJson(JavaCodeUnit unit) {
    return unit.getAccessesFromSelf().stream()
        .filter(access -> access.getName().equals("json"))
        .anyMatch(call -> isGeneral(call.getTargetOwner()) || isSerialized(call.getTargetOwner()));
  }

  private static Stream<Hint> casts(JavaCodeUnit unit) {
    return ParameterCasts.in(unit, GENERAL).stream()
        .map(
            cast ->
                new Hint(
                    SourceCodeLocation.of(unit.getOwner(), cast.line()),
                    "%s casts an offset to %s, but after a restart Spark passes a SerializedOffset. Parse json() instead."
                        .formatted(Hint.name(unit), cast.simpleName())));
  }

  private static boolean isGeneral(JavaClass type) {
    return GENERAL.contains(type.getName());
  }

  private static boolean isSerialized(JavaClass type) {
    return type.getName().endsWith(".SerializedOffset");
  }
}
