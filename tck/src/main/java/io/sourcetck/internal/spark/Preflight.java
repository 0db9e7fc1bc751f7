package io.sourcetck.internal.spark;

import io.sourcetck.internal.guard.RunProblem;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Refuses, with one sentence each, the set-ups in which Spark would fail obscurely later. */
final class Preflight {

  /** Spark 3.5's Hadoop calls {@code Subject.getSubject}, which throws from this version on. */
  private static final int FIRST_JAVA_WITHOUT_SUBJECTS = 24;

  private Preflight() {}

  static void check(Map<String, String> sparkConf) {
    checkVersions(SparkVersions.spark(), Runtime.version().feature());
    checkNotConnect(sparkConf);
    checkOpenPackages();
  }

  static void checkVersions(String version, int java) {
    if (version.startsWith("3.5.") && java >= FIRST_JAVA_WITHOUT_SUBJECTS) {
      throw RunProblem.setup(
          "Spark "
              + version
              + " does not run on Java "
              + java
              + ": use Java 17, or a newer Spark.");
    }
    if (!SparkVersions.isSupported(version)) {
      throw RunProblem.setup(
          "Spark " + version + " is not supported: put Spark 3.5 or 4.x on the class path.");
    }
  }

  private static void checkNotConnect(Map<String, String> sparkConf) {
    Function<String, @Nullable String> setting =
        key -> sparkConf.getOrDefault(key, System.getProperty(key));
    if (setting.apply("spark.remote") != null
        || System.getenv("SPARK_REMOTE") != null
        || "connect".equalsIgnoreCase(setting.apply("spark.api.mode"))) {
      throw RunProblem.setup(
          "Spark Connect is not supported, since the kit calls the source in its own JVM: unset"
              + " spark.remote, SPARK_REMOTE and spark.api.mode.");
    }
  }

  private static void checkOpenPackages() {
    String flags =
        SparkVersions.packagesToOpen().stream()
            .filter(name -> !isOpen(name))
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .collect(Collectors.joining(" "));
    if (!flags.isEmpty()) {
      throw RunProblem.setup(
          "Spark needs these flags on the test JVM (Surefire's argLine, Gradle's jvmArgs, sbt's"
              + " javaOptions): "
              + flags);
    }
  }

  static boolean isOpen(String javaBasePackage) {
    return Object.class.getModule().isExported(javaBasePackage, Preflight.class.getModule());
  }
}
