package io.sourcetck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A shell script stands in for Maven here; CI fetches real releases. */
@DisabledOnOs(OS.WINDOWS)
class MavenReleasesTest {
  private static final SparkVersion VERSION = SparkVersion.parse("4.3.0");

  @TempDir Path folder;

  @Test
  void mavenRunsAgainOnlyWhenAJarHasGone() throws Exception {
    MavenReleases releases =
        withMaven(
            """
            for argument; do
              case $argument in
                *.pom) grep artifactId "$argument" | tail -n 1 >> calls ;;
                -Dmdep.outputFile=*) touch spark.jar; echo "$PWD/spark.jar" > "${argument#*=}" ;;
              esac
            done
            """);
    Path jar = folder.resolve("spark.jar");

    assertThat(releases.jarsOf(VERSION).entries()).containsExactly(jar);
    assertThat(releases.jarsOf(VERSION).entries()).containsExactly(jar);
    assertThat(folder.resolve("calls")).content().hasLineCount(1).contains("spark-sql_2.13");

    Files.delete(jar);
    assertThat(releases.jarsOf(VERSION).missing()).isEmpty();
    assertThat(folder.resolve("calls")).content().hasLineCount(2);
  }

  @Test
  void aFailedFetchPointsToMavensOutput() throws IOException {
    MavenReleases releases = withMaven("echo no such artifact; exit 1");
    Path log = folder.resolve("my cache/spark-4.3.0.log");

    assertThatThrownBy(() -> releases.jarsOf(VERSION))
        .hasMessage("Maven could not fetch Spark 4.3.0. Its output is in " + log);
    assertThat(log).hasContent("no such artifact");
  }

  @Test
  void withoutMavenTheWayOutIsNamed() {
    assertThatThrownBy(() -> releasesBy(folder.resolve("absent")).jarsOf(VERSION))
        .hasMessageContaining("install Maven, or set SPARK_HOME");
  }

  private MavenReleases withMaven(String body) throws IOException {
    Path script = folder.resolve("mvn");
    Files.writeString(script, "#!/bin/sh\ncd \"$(dirname \"$0\")\"\n" + body);
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    return releasesBy(script);
  }

  private MavenReleases releasesBy(Path maven) {
    return new MavenReleases(
        folder.resolve("my cache"), maven.toString(), new PrintWriter(Writer.nullWriter()));
  }
}
