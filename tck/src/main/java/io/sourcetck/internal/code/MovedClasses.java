package io.sourcetck.internal.code;

import static java.util.stream.Collectors.toMap;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Finds the names that Spark 4.1 moved out of {@code execution.streaming}. */
final class MovedClasses {
  private static final Map<String, Set<String>> BY_NEW_PACKAGE =
      Map.of(
          "runtime",
          Set.of(
              "CompactibleFileStreamLog",
              "FileStreamOptions",
              "FileStreamSource",
              "FileStreamSourceLog",
              "FileStreamSourceOffset",
              "IncrementalExecution",
              "LongOffset",
              "MemoryStream",
              "MetadataLogFileIndex",
              "MicroBatchExecution",
              "RateStreamOffset",
              "SerializedOffset",
              "StreamExecution",
              "StreamMetadata",
              "StreamingExecutionRelation",
              "StreamingQueryWrapper",
              "StreamingRelation"),
          "checkpointing",
          Set.of(
              "CheckpointFileManager",
              "CommitLog",
              "MetadataLog",
              "MetadataVersionUtil",
              "OffsetSeq",
              "OffsetSeqLog",
              "OffsetSeqMetadata"),
          "sinks",
          Set.of("FileStreamSink", "FileStreamSinkLog", "SinkFileStatus"));

  /** A signature has no line, so a use in a body is the better one to show. */
  private static final Comparator<Hint> FIRST_LINE =
      Comparator.comparing((Hint hint) -> hint.where().getLineNumber() == 0)
          .thenComparing(Hint.ORDER);

  private MovedClasses() {}

  /** One hint for each file and moved class, since one changed import mends all its uses. */
  static CodeHints.Result in(Connector connector) {
    Map<List<String>, Hint> first =
        connector.classes().stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .flatMap(MovedClasses::hint)
            .collect(
                toMap(
                    hint -> List.of(hint.where().getSourceFileName(), hint.text()),
                    hint -> hint,
                    BinaryOperator.minBy(FIRST_LINE)));
    return CodeHints.Result.of(connector.classes().size(), first.values().stream());
  }

  private static Stream<Hint> hint(Dependency use) {
    JavaClass target = use.getTargetClass().getBaseComponentType();
    if (!target.getPackageName().equals(Connector.STREAMING)) {
      return Stream.empty();
    }
    String name = Hint.name(target).replaceAll("\\$.*", "");
    return newPackage(name)
        .map(to -> new Hint(use.getSourceCodeLocation(), text(name, to)))
        .stream();
  }

  private static Optional<String> newPackage(String name) {
    return BY_NEW_PACKAGE.entrySet().stream()
        .filter(entry -> entry.getValue().contains(name))
        .map(Map.Entry::getKey)
        .findAny();
  }

  private static String text(String name, String newPackage) {
    String effect =
        name.equals("SerializedOffset")
            ? "There a type test for the old name is silently false. Parse json() of any offset."
            : "There this jar fails to link.";
    return "%s moved to execution.streaming.%s in Spark 4.1. %s"
        .formatted(name, newPackage, effect);
  }
}
