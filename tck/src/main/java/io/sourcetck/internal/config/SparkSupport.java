package io.sourcetck.internal.config;

import java.util.Optional;

/** Which releases of Spark the kit runs on. It loads no class of Spark, so any JVM may ask. */
public final class SparkSupport {
  /** Spark 3.5's Hadoop calls {@code Subject.getSubject}, which throws from this version on. */
  private static final int FIRST_JAVA_WITHOUT_SUBJECTS = 24;

  private SparkSupport() {}

  /** Why this Spark cannot be used on this Java, and what to do, in one sentence. */
  public static Optional<String> refusal(String spark, int java) {
    if (spark.startsWith("3.5.")) {
      return java < FIRST_JAVA_WITHOUT_SUBJECTS
          ? Optional.empty()
          : Optional.of(
              "Spark %s does not run on Java %s: use Java 17, or Spark 4.".formatted(spark, java));
    }
    return spark.startsWith("4.")
        ? Optional.empty()
        : Optional.of("Spark " + spark + " is not supported: use Spark 3.5 or 4.");
  }
}
