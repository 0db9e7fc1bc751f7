package io.sourcetck.internal.cli;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One artifact of a Maven repository. */
record Coordinates(String group, String artifact, String version) {
  private static final Pattern FORM = Pattern.compile("([\\w.-]{2,}):([\\w.-]+):([\\w.+-]+)");

  static boolean areIn(String text) {
    return FORM.matcher(text.strip()).matches();
  }

  static Coordinates parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new CommandException(
          "'" + text + "' is not a package such as io.delta:delta-spark_2.12:3.3.2.");
    }
    return new Coordinates(parts.group(1), parts.group(2), parts.group(3));
  }

  static Coordinates ofSpark(SparkVersion version) {
    return new Coordinates("org.apache.spark", "spark-sql_" + version.scalaLine(), version.text());
  }

  boolean isSparkItself() {
    return group.equals("org.apache.spark") && artifact.matches("spark-sql_[\\d.]+");
  }

  /** The Scala line that it is built for, if its name says. */
  Optional<String> scalaLine() {
    return Optional.of(artifact.replaceFirst(".*_", "")).filter(line -> line.matches("2\\.1\\d"));
  }

  /** As with spark-submit, a package does not bring a Scala of its own. */
  String asDependency(boolean withScala) {
    String exclusion =
        "<exclusions><exclusion><groupId>org.scala-lang</groupId><artifactId>*</artifactId></exclusion></exclusions>";
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>%s</dependency>"
        .formatted(group, artifact, version, withScala ? "" : exclusion);
  }

  @Override
  public String toString() {
    return group + ":" + artifact + ":" + version;
  }
}
