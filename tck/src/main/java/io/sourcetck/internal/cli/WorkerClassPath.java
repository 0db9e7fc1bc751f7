package io.sourcetck.internal.cli;

import static java.util.stream.Collectors.joining;

import io.sourcetck.internal.config.ClassPath;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers the jars that the flags name. */
final class WorkerClassPath {
  private static final Pattern SCALA = Pattern.compile("scala-library-(2\\.\\d+)\\..*");

  private final VerifyFlags flags;
  private final MavenReleases maven;
  private final PrintWriter err;

  WorkerClassPath(VerifyFlags flags, PrintWriter err) {
    this.flags = flags;
    this.maven = MavenReleases.ofUser(System.getenv(), err);
    this.err = err;
  }

  ClassPath whole() throws IOException, InterruptedException {
    ClassPath user = ClassPath.parse(flags.classPath);
    user.missing()
        .forEach(
            entry ->
                err.println("warning: --classpath names " + entry + ", which does not exist."));
    ClassPath jars = classPathOf(both(flags.jars, "spark.jars"));
    if (!jars.missing().isEmpty()) {
      throw new CommandException(
          "--jars names " + jars.missing().get(0) + ", which does not exist.");
    }
    List<Coordinates> packages =
        both(flags.packages, "spark.jars.packages").stream().map(Coordinates::parse).toList();
    ClassPath spark =
        new SparkFinder(System.getenv(), maven).jarsFor(user, flags.sparkVersion).followedBy(user);
    packages.forEach(each -> requireScalaOf(spark, each));
    // The command's own jar comes last: it holds a Jackson, and Spark refuses any but its own.
    return spark
        .followedBy(jars)
        .followedBy(maven.jarsOf(packages))
        .followedBy(ClassPath.parse(System.getProperty("java.class.path")));
  }

  ClassPath ofTheEarlierRelease() throws IOException, InterruptedException {
    return classPathOf(
            flags.earlierRelease.stream().filter(entry -> !Coordinates.areIn(entry)).toList())
        .followedBy(
            maven.jarsOf(
                flags.earlierRelease.stream()
                    .filter(Coordinates::areIn)
                    .map(Coordinates::parse)
                    .toList()));
  }

  private List<String> both(List<String> flag, String sparkKey) {
    return Stream.concat(flag.stream(), flags.settings.listedIn(sparkKey).stream()).toList();
  }

  private static ClassPath classPathOf(List<String> jars) throws IOException {
    return ClassPath.parse(
        jars.stream()
            .map(
                jar ->
                    jar.strip()
                        .replaceFirst("^(file|local):(//)?", "")
                        .replaceFirst("\\*\\.jar$", "*"))
            .collect(joining(File.pathSeparator)));
  }

  /** Another Scala would show only as a missing method, in the middle of the run. */
  private static void requireScalaOf(ClassPath spark, Coordinates wanted) {
    spark.entries().stream()
        .map(entry -> SCALA.matcher(String.valueOf(entry.getFileName())))
        .filter(Matcher::matches)
        .map(scala -> scala.group(1))
        .findFirst()
        .filter(line -> !wanted.scalaLine().orElse(line).equals(line))
        .ifPresent(
            line -> {
              throw new CommandException(
                  "%s is not built for Scala %s, which this Spark has. Give the Spark that it is for, with --spark-version."
                      .formatted(wanted, line));
            });
  }
}
