package io.sourcetck.internal.code;

import static java.util.Comparator.comparing;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The connector's code that some entry points can run, each piece with its nearest entry. */
final class Reach {
  private static final List<String> READERS =
      List.of(
          "org.apache.spark.rdd.RDD",
          "org.apache.spark.sql.connector.read.InputPartition",
          "org.apache.spark.sql.connector.read.PartitionReader",
          "org.apache.spark.sql.connector.read.PartitionReaderFactory");

  private final Connector connector;
  private final Map<JavaCodeUnit, Route> routes = new LinkedHashMap<>();

  /** How a piece of code is reached: from which entry, and across how many changes of file. */
  record Route(JavaCodeUnit entry, int files) {}

  Reach(Connector connector, Stream<JavaCodeUnit> entries, int maxFiles) {
    this.connector = connector;
    entries.forEach(entry -> routes.put(entry, new Route(entry, 0)));
    Deque<JavaCodeUnit> open = new ArrayDeque<>(routes.keySet());
    while (!open.isEmpty()) {
      JavaCodeUnit caller = open.remove();
      Route route = routeTo(caller);
      for (JavaCodeUnit callee : calledBy(caller).toList()) {
        int files = route.files + (isStepAway(caller, callee) ? 1 : 0);
        Route known = routes.get(callee);
        if (files <= maxFiles && (known == null || files < known.files)) {
          routes.put(callee, new Route(route.entry, files));
          open.add(callee);
        }
      }
    }
  }

  Set<JavaCodeUnit> code() {
    return routes.keySet();
  }

  Route routeTo(JavaCodeUnit unit) {
    return Objects.requireNonNull(routes.get(unit));
  }

  private Stream<JavaCodeUnit> calledBy(JavaCodeUnit caller) {
    return Stream.concat(
            caller.getCallsFromSelf().stream().map(call -> call.getTarget().resolveMember()),
            caller.getCodeUnitReferencesFromSelf().stream().map(r -> r.getTarget().resolveMember()))
        .<JavaCodeUnit>flatMap(Optional::stream)
        .filter(target -> connector.owns(target.getOwner()))
        .flatMap(t -> Stream.concat(Stream.of(t), t.isConstructor() ? callbacks(t) : overrides(t)))
        .sorted(comparing(JavaCodeUnit::getFullName));
  }

  private static Stream<JavaCodeUnit> overrides(JavaCodeUnit method) {
    return method.getOwner().getAllSubclasses().stream()
        .flatMap(subclass -> subclass.getMethods().stream())
        .filter(candidate -> sameSignature(candidate, method))
        .map(JavaCodeUnit.class::cast);
  }

  /** Once an RDD, a reader or an iterator is made, Spark calls what it overrides. */
  private Stream<JavaCodeUnit> callbacks(JavaCodeUnit constructor) {
    JavaClass made = constructor.getOwner();
    if (Connector.isSource(made)) {
      return Stream.empty();
    }
    var foreign =
        made.getAllMethods().stream()
            .filter(method -> !connector.owns(method.getOwner()))
            .filter(method -> method.getModifiers().contains(JavaModifier.ABSTRACT))
            .toList();
    return connector
        .codeOf(made)
        .filter(own -> foreign.stream().anyMatch(method -> sameSignature(own, method)));
  }

  private static boolean sameSignature(JavaCodeUnit one, JavaCodeUnit other) {
    return one.getName().equals(other.getName())
        && one.getRawParameterTypes().equals(other.getRawParameterTypes());
  }

  /** A source's readers are as much part of it as its own file is. */
  private static boolean isStepAway(JavaCodeUnit caller, JavaCodeUnit callee) {
    return !file(callee).equals(file(caller))
        && READERS.stream().noneMatch(callee.getOwner()::isAssignableTo);
  }

  private static String file(JavaCodeUnit unit) {
    return unit.getSourceCodeLocation().getSourceFileName();
  }
}
