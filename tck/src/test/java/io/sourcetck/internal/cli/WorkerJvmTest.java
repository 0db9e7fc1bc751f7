package io.sourcetck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;

class WorkerJvmTest {
  @Test
  void opensWhatSparkSubmitOpens() {
    assertThat(Arrays.stream(JavaModuleOptions.defaultModuleOptions().split(" ")))
        // Java 24 dropped this package.
        .filteredOn(flag -> flag.startsWith("--add-opens") && !flag.contains("sun.security.action"))
        .isNotEmpty()
        .isSubsetOf(WorkerJvm.flags(""));
  }

  @Test
  void theUsersFlagsComeLast() {
    assertThat(WorkerJvm.flags(" -Xmx1g \t-Da=b")).endsWith("-Xmx1g", "-Da=b").doesNotContain("");
  }

  @Test
  void theUsersCollectorReplacesOurs() {
    assertThat(WorkerJvm.flags("-XX:+UseG1GC"))
        .filteredOn(flag -> flag.endsWith("GC"))
        .containsExactly("-XX:+UseG1GC");
  }
}
