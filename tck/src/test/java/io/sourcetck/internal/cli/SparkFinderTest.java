package io.sourcetck.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.internal.config.ClassPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkFinderTest {
  @TempDir Path home;

  @Test
  void sparkOnTheClassPathComesFirst() throws Exception {
    assertThat(finderWithHome().jarsFor(install("4.1.4"), null).entries()).isEmpty();
  }

  @Test
  void theVersionAskedForComesBeforeSparkHome() throws Exception {
    install("4.1.4");

    assertThat(finderWithHome().jarsFor(ClassPath.EMPTY, "4.3.0")).hasToString("2.13-4.3.0");
  }

  @Test
  void sparkHomeComesBeforeTheDefault() throws Exception {
    ClassPath installed = install("4.1.4");

    assertThat(finderWithHome().jarsFor(ClassPath.EMPTY, null)).isEqualTo(installed);
  }

  @Test
  void theDefaultIsTheSparkThatTheKitIsBuiltAgainst() throws Exception {
    assertThat(finder(Map.of("SPARK_HOME", "")).jarsFor(ClassPath.EMPTY, null))
        .hasToString("2.12-" + org.apache.spark.package$.MODULE$.SPARK_VERSION());
  }

  @Test
  void aVersionThatTheClassPathContradictsIsRefused() throws Exception {
    ClassPath installed = install("4.1.4");

    assertThat(finderWithHome().jarsFor(installed, "4.1.4").entries()).isEmpty();
    assertThatThrownBy(() -> finderWithHome().jarsFor(installed, "4.3.0"))
        .hasMessageContaining("holds Spark 4.1.4, but --spark-version asks for 4.3.0");
  }

  @Test
  void anOldSparkIsRefusedWhereverItComesFrom() throws Exception {
    ClassPath installed = install("3.4.1");
    String refusal = "Spark 3.4.1 is not supported: use Spark 3.5 or 4.";

    assertThatThrownBy(() -> finderWithHome().jarsFor(installed, null)).hasMessage(refusal);
    assertThatThrownBy(() -> finderWithHome().jarsFor(ClassPath.EMPTY, null)).hasMessage(refusal);
    assertThatThrownBy(() -> finderWithHome().jarsFor(ClassPath.EMPTY, "3.4.1"))
        .hasMessage(refusal);
  }

  @Test
  void aSparkHomeWithoutSparkIsNamed() {
    assertThatThrownBy(() -> finderWithHome().jarsFor(ClassPath.EMPTY, null))
        .hasMessageContaining("SPARK_HOME is " + home + ", which has no Spark");
  }

  @Test
  void textThatIsNoVersionIsRefused() {
    for (String text : List.of("4.3", "latest", "4.3.0</version>", "4.3.0/../x", "")) {
      assertThatThrownBy(() -> SparkVersion.parse(text))
          .hasMessageContaining("not a Spark version");
    }
  }

  private SparkFinder finderWithHome() {
    return finder(Map.of("SPARK_HOME", home.toString()));
  }

  private static SparkFinder finder(Map<String, String> environment) {
    return new SparkFinder(
        environment,
        version -> new ClassPath(List.of(Path.of(version.scalaLine() + "-" + version.text()))));
  }

  private ClassPath install(String version) throws IOException {
    Path jar = Files.createDirectory(home.resolve("jars")).resolve("spark-core.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(ClassPath.SPARKS_VERSION_FILE));
      zip.write(("version=" + version).getBytes(UTF_8));
    }
    return new ClassPath(List.of(jar));
  }
}
