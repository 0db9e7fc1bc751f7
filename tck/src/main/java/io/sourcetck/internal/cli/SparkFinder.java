package io.sourcetck.internal.cli;

import io.sourcetck.internal.config.ClassPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which Spark a run uses. */
final class SparkFinder {

  private static final String DEFAULT_VERSION = "3.5.10";

  private final Map<String, String> environment;
  private final Releases releases;

  SparkFinder(Map<String, String> environment, Releases releases) {
    this.environment = environment;
    this.releases = releases;
  }

  /** Whether this JVM was started with Spark, as it is under spark-submit. */
  static boolean isInThisJvm() {
    return SparkFinder.class.getResource("/" + ClassPath.SPARKS_VERSION_FILE) != null;
  }

  /** The jars to put before the user's class path: none if that holds Spark already. */
  ClassPath jarsFor(ClassPath user, @Nullable String wanted)
      throws IOException, InterruptedException {
    Optional<SparkVersion> held = user.sparkVersion().map(SparkVersion::parse);
    if (held.isPresent()) {
      String version = held.get().text();
      if (wanted != null && !wanted.equals(version)) {
        throw new CommandException(
            "--classpath holds Spark %s, but --spark-version asks for %s: leave one of them out."
                .formatted(version, wanted));
      }
      return ClassPath.EMPTY;
    }
    String home = environment.getOrDefault("SPARK_HOME", "");
    if (wanted == null && !home.isEmpty()) {
      return installedAt(Path.of(home).toAbsolutePath());
    }
    return releases.jarsOf(SparkVersion.parse(wanted == null ? DEFAULT_VERSION : wanted));
  }

  private static ClassPath installedAt(Path home) throws IOException {
    ClassPath jars = ClassPath.jarsIn(home.resolve("jars"));
    if (jars.sparkVersion().map(SparkVersion::parse).isEmpty()) {
      throw new CommandException(
          "SPARK_HOME is "
              + home
              + ", which has no Spark in jars/: mend it or give --spark-version.");
    }
    return jars;
  }

  /** Where published releases come from. */
  @FunctionalInterface
  interface Releases {
    ClassPath jarsOf(SparkVersion version) throws IOException, InterruptedException;
  }
}
