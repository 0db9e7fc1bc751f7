package io.sourcetck.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SparkSupportTest {
  @Test
  void java25NeedsSpark4() {
    assertThat(SparkSupport.refusal("4.3.0", 25)).isEmpty();
    assertThat(SparkSupport.refusal("3.5.10", 17)).isEmpty();
    assertThat(SparkSupport.refusal("3.5.10", 25).orElseThrow())
        .contains("does not run on Java 25");
  }

  @Test
  void olderAndUnknownReleasesAreRefused() {
    assertThat(SparkSupport.refusal("3.4.3", 17).orElseThrow()).contains("3.4.3 is not supported");
    assertThat(SparkSupport.refusal("5.0.0", 17).orElseThrow()).contains("5.0.0 is not supported");
  }
}
