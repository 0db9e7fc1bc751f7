package io.sourcetck.internal.execute.guard;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.execution.streaming.Source;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes in an exception's stack that the connector's authors wrote. That is less than
 * {@link SourceCode}, for which the time spent in a bundled library is the source's too.
 */
final class ConnectorClasses {
  /** A stack may hold no class that plays a role, and tasks have no way to their instance. */
  private static final Set<Class<?>> SOURCES = Collections.newSetFromMap(new WeakHashMap<>());

  private static final Pattern VENDOR =
      Pattern.compile("^((?:org\\.apache|(?:com|io)\\.github|[^.]+)(?:\\.[^.]+)?).*");
  private static final Pattern RELOCATED =
      Pattern.compile("\\.(shaded?|relocated|repackaged|thirdparty|vendor(ed)?|com|org)\\.");

  /** Spark's adapter plays the roles for a Python source, whose own frames are in a traceback. */
  private static final String PYTHON_ADAPTER =
      "org.apache.spark.sql.execution.datasources.v2.python.";

  private ConnectorClasses() {}

  static synchronized void add(Class<?> source) {
    SOURCES.add(source);
  }

  private static synchronized List<Class<?>> known() {
    return List.copyOf(SOURCES);
  }

  static Set<String> in(Throwable thrown) {
    List<String> names =
        ExceptionUtils.getThrowableList(thrown).stream()
            .flatMap(cause -> Stream.of(cause.getStackTrace()))
            .map(StackTraceElement::getClassName)
            .distinct()
            .filter(name -> !name.startsWith(Blame.KIT) && !name.startsWith(PYTHON_ADAPTER))
            .toList();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Set<Class<?>> sources = new HashSet<>(known());
    names.stream()
        .flatMap(name -> load(name, loader))
        .filter(SourceCode::playsARole)
        .forEach(sources::add);
    Set<String> own =
        ownAmong(names, sources.stream().filter(source -> !isSparks(source)).toList());
    // Spark's own sources share their jar with the engine, so only their roles tell them apart.
    return !own.isEmpty()
        ? own
        : ownAmong(names, sources.stream().filter(ConnectorClasses::isSparks).toList());
  }

  private static Set<String> ownAmong(List<String> names, List<Class<?>> sources) {
    return names.stream()
        .filter(name -> sources.stream().anyMatch(source -> belongsTo(source, name)))
        .collect(toUnmodifiableSet());
  }

  private static boolean belongsTo(Class<?> source, String name) {
    return name.equals(source.getName())
        || (!isSparks(source)
            && hasTheVendorOf(source.getPackageName(), name)
            && load(name, source.getClassLoader()).anyMatch(type -> shareAJar(type, source)));
  }

  /** A fat jar holds libraries too, under their own names or moved below the connector's. */
  static boolean hasTheVendorOf(String sourcePackage, String name) {
    String vendor = VENDOR.matcher(sourcePackage).replaceFirst("$1");
    return name.startsWith(vendor + ".")
        ? RELOCATED.matcher(name).results().count()
            <= RELOCATED.matcher(sourcePackage + ".").results().count()
        : sourcePackage.isEmpty() && !name.contains(".");
  }

  private static boolean isSparks(Class<?> type) {
    return type.getName().startsWith("org.apache.spark.")
        && (shareAJar(type, Source.class) || shareAJar(type, Scan.class));
  }

  private static boolean shareAJar(Class<?> one, Class<?> other) {
    return Objects.equals(SourceCode.jarOf(one), SourceCode.jarOf(other));
  }

  private static Stream<Class<?>> load(String name, @Nullable ClassLoader loader) {
    try {
      return Stream.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException | LinkageError generatedOrHidden) {
      return Stream.empty();
    }
  }
}
