package io.sourcetck.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PythonWordingTest {
  @Test
  void aSettingWithoutArgumentsLosesItsBrackets() {
    assertThat(PythonWording.ofTheSubject("Say so with Settings.withAtLeastOnce()."))
        .isEqualTo("Say so with the at_least_once setting.");
  }
}
