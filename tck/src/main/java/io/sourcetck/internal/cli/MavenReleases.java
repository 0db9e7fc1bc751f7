package io.sourcetck.internal.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.sourcetck.internal.config.ClassPath;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Has the user's Maven fetch a Spark release or other packages, and remembers where it put the
 * jars.
 */
final class MavenReleases implements SparkFinder.Releases {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>io.sourcetck</groupId>
        <artifactId>spark-for-source-tck</artifactId>
        <version>1</version>
        <dependencies>%s</dependencies>
      </project>
      """;

  private final Path cache;
  private final String maven;
  private final PrintWriter err;

  MavenReleases(Path cache, String maven, PrintWriter err) {
    this.cache = cache.toAbsolutePath();
    this.maven = maven;
    this.err = err;
  }

  static MavenReleases ofUser(Map<String, String> environment, PrintWriter err) {
    String base = environment.getOrDefault("XDG_CACHE_HOME", "");
    Path caches =
        base.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(base);
    String maven = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    return new MavenReleases(caches.resolve("source-tck"), maven, err);
  }

  @Override
  public ClassPath jarsOf(SparkVersion version) throws IOException, InterruptedException {
    return jarsOf(
        List.of(Coordinates.ofSpark(version)),
        "Spark " + version.text(),
        "spark-" + version.text());
  }

  /** The packages, with all that they need at run time. */
  ClassPath jarsOf(List<Coordinates> packages) throws IOException, InterruptedException {
    String names = packages.stream().map(Coordinates::toString).collect(Collectors.joining(", "));
    return packages.isEmpty()
        ? ClassPath.EMPTY
        : jarsOf(
            packages,
            names,
            "packages-" + UUID.nameUUIDFromBytes(names.getBytes(StandardCharsets.UTF_8)));
  }

  private ClassPath jarsOf(List<Coordinates> packages, String name, String key)
      throws IOException, InterruptedException {
    Path list = cache.resolve(key + ".classpath");
    if (Files.exists(list)) {
      ClassPath known = ClassPath.parse(Files.readString(list));
      if (!known.entries().isEmpty() && known.missing().isEmpty()) {
        return known;
      }
    }
    err.println("Fetching " + name + " with Maven; later runs reuse it.");
    fetch(packages, name, list, cache.resolve(key + ".log"));
    return ClassPath.parse(Files.readString(list));
  }

  /** Works on files of its own and renames the result, as two runs may fetch at once. */
  private void fetch(List<Coordinates> packages, String name, Path list, Path log)
      throws IOException, InterruptedException {
    Path pom = Files.createTempFile(Files.createDirectories(cache), "fetch-", ".pom");
    Path found = Path.of(pom + ".classpath");
    boolean withScala = packages.stream().anyMatch(Coordinates::isSparkItself);
    try {
      Files.writeString(
          pom,
          POM.formatted(
              packages.stream()
                  .map(each -> each.asDependency(withScala))
                  .collect(Collectors.joining())));
      if (runMaven(pom, found, log) != 0) {
        throw new CommandException("Maven could not fetch " + name + ". Its output is in " + log);
      }
      Files.move(found, list, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(pom);
    }
  }

  private int runMaven(Path pom, Path found, Path log) throws InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(
            maven,
            "--batch-mode",
            "--no-transfer-progress",
            "--file",
            pom.toString(),
            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
            "-Dmdep.outputFile=" + found,
            "-DoutputEncoding=UTF-8");
    try {
      return Child.run(command.redirectErrorStream(true).redirectOutput(log.toFile()));
    } catch (IOException e) {
      throw new CommandException(
          "Cannot run "
              + maven
              + " to fetch jars: install Maven, or set SPARK_HOME and give --jars.",
          e);
    }
  }
}
