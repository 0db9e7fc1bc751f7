package io.sourcetck.internal.execute.spark;

import io.sourcetck.report.Connector;
import java.io.File;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** Says which release of which connector serves a stream. */
public final class Connectors {
  /** A name may hold Spark's and Scala's versions too, and those come first. */
  private static final Pattern VERSION_IN_A_NAME = Pattern.compile(".*-(\\d+\\.\\d[^_]*)\\.jar$");

  private Connectors() {}

  public static Connector of(LoadedStream stream, StreamAddress address) {
    return BareSources.holds(address)
        ? of(BareSources.makerOf(address), Map.of())
        : of(stream.connectorClass(), address.options());
  }

  static Connector of(Class<?> type, Map<String, String> options) {
    Optional<String> jar =
        Optional.ofNullable(type.getProtectionDomain().getCodeSource())
            .map(source -> FileUtils.toFile(source.getLocation()))
            .filter(File::isFile)
            .map(File::getName);
    // A manifest may be that of a library which was shaded into the jar.
    Optional<String> version =
        jar.flatMap(Connectors::versionIn)
            .or(() -> Optional.ofNullable(type.getPackage().getImplementationVersion()));
    return new Connector(
        type.getNestHost().getName(), jar.orElse(null), version.orElse(null), options);
  }

  static Optional<String> versionIn(String jar) {
    return Optional.of(VERSION_IN_A_NAME.matcher(jar))
        .filter(Matcher::find)
        .map(found -> found.group(1));
  }
}
