package io.sourcetck.report.internal;

import static java.util.stream.Collectors.joining;

import io.sourcetck.report.Connector;
import io.sourcetck.report.Subject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What was checked, as every format words it. Each text is safe for a terminal. */
final class SubjectView {
  private SubjectView() {}

  /** The JVM's name for a lambda's class, or for an anonymous one, tells a reader nothing. */
  static String className(Subject subject) {
    String name = subject.className();
    String owner = SubjectId.ownerOf(name);
    return Text.line(
        owner.equals(name)
            ? name
            : (name.contains("$$Lambda") ? "a lambda in " : "an anonymous class in ") + owner);
  }

  /** The connector and the stream's options, each on a line; nothing if the report lacks them. */
  static List<Fact> connector(Subject subject) {
    Connector connector = subject.connector();
    return connector == null
        ? List.of()
        : Fact.given(
            new Fact("Connector", withItsJar(connector)),
            new Fact(
                "Stream options", Text.paragraph(String.join(", ", pairs(connector.options())))));
  }

  /** Such as "a.Provider (a-1.2.jar, version 1.2)". */
  static String withItsJar(Connector connector) {
    String origin =
        Stream.of(
                connector.jar(),
                connector.version() == null ? null : "version " + connector.version())
            .filter(Objects::nonNull)
            .collect(joining(", "));
    return Text.line(connector.className() + (origin.isEmpty() ? "" : " (" + origin + ")"));
  }

  /** The connector's version; empty where it is not known. */
  static String version(Subject subject) {
    Connector connector = subject.connector();
    return connector == null || connector.version() == null ? "" : Text.line(connector.version());
  }

  static List<String> pairs(Map<String, String> options) {
    return options.entrySet().stream()
        .map(option -> Text.line(option.getKey()) + " = " + Text.line(option.getValue()))
        .toList();
  }
}
