package io.sourcetck.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RerunLinesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--option password=sesame",
        "--conf 'my.sas=it'\\''s sesame'",
        "'--write-option=pw=open sesame'",
        "--store-url=jdbc:x://sesame"
      })
  void aHiddenValueIsAskedForInAWayThatNoLaterMaskSpoils(String flag) {
    String command = "source-tck verify --option 'path={dir}' " + flag + " --seed 1";

    String asking =
        RerunLines.askingForSecrets(command, (name, value) -> !value.endsWith("sesame"));

    assertThat(asking)
        .matches(
            "source-tck verify --option 'path=\\{dir}' --[\\w-]+ \"\\$\\{THE_\\w+:\\?[^\"]+}\" --seed 1")
        .doesNotContain("sesame")
        .isEqualTo(SecretShapes.mask(asking));
  }
}
