package io.sourcetck.internal.execute.guard;

import java.security.CodeSource;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.SparkDataStream;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the source's frames in a stack. Package names cannot do that, since Kafka's source,
 * Delta's and the file source all lie under Spark's own.
 */
final class SourceCode {
  /** What a connector implements. The engine's sinks are tables too, but cannot be read. */
  private static final List<Class<?>> ROLES =
      List.of(
          StreamSourceProvider.class,
          TableProvider.class,
          SupportsRead.class,
          ScanBuilder.class,
          Scan.class,
          SparkDataStream.class,
          Offset.class,
          InputPartition.class,
          PartitionReaderFactory.class,
          PartitionReader.class,
          FileIndex.class);

  private final Set<CodeSource> jars = ConcurrentHashMap.newKeySet();

  /** Counts all that shares a jar with this class of the source, unless the engine does. */
  void add(Class<?> type) {
    CodeSource jar = jarOf(type);
    if (jar != null && !jar.equals(jarOf(Source.class)) && !type.getName().startsWith(Blame.KIT)) {
      jars.add(jar);
    }
  }

  /** The source's frames, innermost first. */
  List<StackTraceElement> framesIn(StackTraceElement[] stack, @Nullable ClassLoader loader) {
    return Arrays.stream(stack).filter(frame -> owns(frame.getClassName(), loader)).toList();
  }

  private boolean owns(String className, @Nullable ClassLoader loader) {
    if (className.startsWith(Blame.KIT)) {
      return false;
    }
    try {
      Class<?> type = Class.forName(className, false, loader);
      CodeSource jar = jarOf(type);
      return (jar != null && jars.contains(jar)) || playsARole(type);
    } catch (ClassNotFoundException | LinkageError generatedOrHidden) {
      return false;
    }
  }

  /** An interface's frame is a default method, which the kit's own sources inherit too. */
  static boolean playsARole(Class<?> type) {
    return !type.isInterface() && ROLES.stream().anyMatch(role -> role.isAssignableFrom(type));
  }

  static @Nullable CodeSource jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource();
  }
}
