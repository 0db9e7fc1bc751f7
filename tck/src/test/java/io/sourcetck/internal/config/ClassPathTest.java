package io.sourcetck.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathTest {
  @TempDir Path folder;

  @Test
  void starStandsForTheJarsOfAFolder() throws IOException {
    Path lib = Files.createDirectory(folder.resolve("my lib"));
    Path second = Files.createFile(lib.resolve("b.JAR"));
    Path first = Files.createFile(lib.resolve("a.jar"));
    Files.createFile(lib.resolve("notes.txt"));

    assertThat(ClassPath.parse(lib + File.separator + "*" + File.pathSeparator + folder).entries())
        .containsExactly(first, second, folder);
  }

  @Test
  void relativeEntriesBecomeAbsoluteAndBlankOnesGo() throws IOException {
    assertThat(ClassPath.parse(File.pathSeparator + "classes\r\n").entries())
        .containsExactly(Path.of("classes").toAbsolutePath());
  }

  @Test
  void entriesThatDoNotExistAreNamed() throws IOException {
    String text =
        String.join(File.pathSeparator, folder + "/a.jar", folder + "/lib/*", folder + "");

    assertThat(ClassPath.parse(text).missing())
        .containsExactly(folder.resolve("a.jar"), folder.resolve("lib"));
  }

  @Test
  void theVersionOfARealSparkIsRead() throws IOException {
    assertThat(ClassPath.parse(System.getProperty("java.class.path")).sparkVersion())
        .contains(org.apache.spark.package$.MODULE$.SPARK_VERSION());
    assertThat(ClassPath.parse(folder.toString()).sparkVersion()).isEmpty();
  }
}
