package io.sourcetck.internal.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of Spark that the kit can run on, and the Scala line that it is built for. */
record SparkVersion(String text, String scalaLine) {
  private static final Pattern RELEASE = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.\\d[\\w.+-]*");

  /** From here on Java lacks {@code Subject.getSubject}, which Spark 3.5's Hadoop calls. */
  private static final int JAVA_TOO_NEW_FOR_SPARK_3 = 24;

  static SparkVersion parse(String text) {
    return parse(text, Runtime.version().feature());
  }

  static SparkVersion parse(String text, int java) {
    Matcher release = RELEASE.matcher(text);
    if (!release.matches()) {
      throw new CommandException("'" + text + "' is not a Spark version such as 3.5.10 or 4.3.0.");
    }
    int major = Integer.parseInt(release.group(1));
    int minor = Integer.parseInt(release.group(2));
    if (major == 3 && minor == 5) {
      if (java >= JAVA_TOO_NEW_FOR_SPARK_3) {
        throw new CommandException(
            "Spark %s does not run on Java %s: use Java 17, or --spark-version 4.3.0."
                .formatted(text, java));
      }
      return new SparkVersion(text, "2.12");
    }
    if (major == 4) {
      return new SparkVersion(text, "2.13");
    }
    throw new CommandException("Spark " + text + " is not supported: use Spark 3.5 or 4.");
  }
}
