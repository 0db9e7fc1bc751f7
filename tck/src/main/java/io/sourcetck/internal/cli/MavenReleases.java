package io.sourcetck.internal.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Has the user's Maven fetch a Spark release, and remembers where it put the jars. */
final class MavenReleases implements SparkFinder.Releases {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>io.sourcetck</groupId>
        <artifactId>spark-for-source-tck</artifactId>
        <version>1</version>
        <dependencies>
          <dependency>
            <groupId>org.apache.spark</groupId>
            <artifactId>spark-sql_%s</artifactId>
            <version>%s</version>
          </dependency>
        </dependencies>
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
    Path list = cache.resolve("spark-" + version.text() + ".classpath");
    if (Files.exists(list)) {
      ClassPath known = ClassPath.parse(Files.readString(list));
      if (!known.entries().isEmpty() && known.missing().isEmpty()) {
        return known;
      }
    }
    err.println("Fetching Spark " + version.text() + " with Maven; later runs reuse it.");
    fetch(version, list);
    return ClassPath.parse(Files.readString(list));
  }

  /** Works on files of its own and renames the result, as two runs may fetch at once. */
  private void fetch(SparkVersion version, Path list) throws IOException, InterruptedException {
    Path pom = Files.createTempFile(Files.createDirectories(cache), "fetch-", ".pom");
    Path found = Path.of(pom + ".classpath");
    Path log = cache.resolve("spark-" + version.text() + ".log");
    try {
      Files.writeString(pom, POM.formatted(version.scalaLine(), version.text()));
      if (runMaven(pom, found, log) != 0) {
        throw new CommandException(
            "Maven could not fetch Spark " + version.text() + ". Its output is in " + log);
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
          "Cannot run " + maven + " to fetch Spark: install Maven, or set SPARK_HOME.", e);
    }
  }
}
