package io.sourcetck.internal.code;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.SourceCodeLocation;
import java.util.Comparator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which fields change, seeing through the way Scala compiles {@code val} and {@code var}. */
final class Fields {
  private static final Pattern CONTAINER =
      Pattern.compile(
          "java\\.util\\.(concurrent\\..*|\\w*(Collection|List|Map|Set|Queue|Deque))"
              + "|scala\\.collection\\.(mutable|concurrent)\\..*");

  private static final Pattern MUTATOR =
      Pattern.compile(
          "(add|append|clear|compareAndSet|compute|decrement|enqueue|getAnd|getOrElseUpdate"
              + "|increment|merge|offer|poll|push|put|remove|replace|set|update).*"
              + "|(\\$plus|\\$minus)+\\$eq");

  private Fields() {}

  /** Not final, and not a lazy value or a trait's value, which Scala cannot compile as final. */
  static boolean isVariable(JavaField field) {
    String name = field.getName();
    return !field.getModifiers().contains(JavaModifier.FINAL)
        && !name.contains("$")
        && field.getOwner().getMethods().stream()
            .map(JavaCodeUnit::getName)
            .noneMatch(
                method ->
                    method.equals(name + "$lzycompute")
                        || method.endsWith("$_setter_$" + name + "_$eq"));
  }

  /** The assignments to a field outside constructors and initializers. */
  static Stream<JavaAccess<?>> reassignments(JavaField field) {
    if (!isVariable(field)) {
      return Stream.empty();
    }
    return writes(field)
        .filter(write -> !initializes(write.getOrigin(), field))
        .flatMap(write -> throughAccessor(write, field.getName() + "_$eq"));
  }

  /** The reads of a collection or an atomic in methods that go on to change one of its type. */
  static Stream<JavaAccess<?>> updates(JavaField field) {
    if (!CONTAINER.matcher(field.getRawType().getName()).matches()) {
      return Stream.empty();
    }
    return field.getAccessesToSelf().stream()
        .filter(access -> access.getAccessType() == JavaFieldAccess.AccessType.GET)
        .flatMap(read -> throughAccessor(read, field.getName()))
        .filter(read -> !initializes(read.getOrigin(), field) && updatesAfter(read, field));
  }

  /** A field has no line of its own, so this is where it is first assigned. */
  static SourceCodeLocation location(JavaField field) {
    return writes(field)
        .map(JavaAccess::getSourceCodeLocation)
        .min(Comparator.comparingInt(SourceCodeLocation::getLineNumber))
        .orElse(field.getSourceCodeLocation());
  }

  private static Stream<JavaFieldAccess> writes(JavaField field) {
    return field.getAccessesToSelf().stream()
        .filter(access -> access.getAccessType() == JavaFieldAccess.AccessType.SET);
  }

  private static boolean initializes(JavaCodeUnit unit, JavaField field) {
    boolean isStatic = field.getModifiers().contains(JavaModifier.STATIC);
    return unit.getOwner().equals(field.getOwner())
        && unit.getName().equals(isStatic ? "<clinit>" : "<init>");
  }

  private static Stream<JavaAccess<?>> throughAccessor(JavaAccess<?> access, String accessor) {
    JavaCodeUnit origin = access.getOrigin();
    return origin.getName().equals(accessor)
        ? origin.getCallsOfSelf().stream().map(call -> call)
        : Stream.of(access);
  }

  /** The call may be wrapped onto the line after the read. */
  private static boolean updatesAfter(JavaAccess<?> read, JavaField field) {
    return read.getOrigin().getMethodCallsFromSelf().stream()
        .filter(call -> call.getLineNumber() - read.getLineNumber() >= 0)
        .filter(call -> call.getLineNumber() - read.getLineNumber() <= 1)
        .filter(call -> field.getRawType().isAssignableTo(call.getTargetOwner().getName()))
        .anyMatch(call -> MUTATOR.matcher(call.getName()).matches());
  }
}
