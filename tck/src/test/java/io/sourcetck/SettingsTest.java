package io.sourcetck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Targets;
import io.sourcetck.report.Gate;
import io.sourcetck.testing.ListFixture;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  private static final Settings DEFAULTS = Settings.defaults();

  @Test
  void unknownRuleNamesTheNearestOne() {
    assertThatThrownBy(() -> DEFAULTS.withWaiver("batch-repetable", "why"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("batch-repeatable");
  }

  @Test
  void blankReasonIsRefused() {
    assertThatThrownBy(() -> DEFAULTS.withWaiver("batch-repeatable", " "))
        .hasMessageContaining("blank reason");
  }

  @Test
  void waiverForAnUnknownOptionSetIsRefused(@TempDir Path reports) {
    Settings settings =
        DEFAULTS
            .withReportDirectory(reports)
            .withOptionSet("latest", Map.of())
            .withWaiver("batch-repeatable", "why", "lates");

    assertThatThrownBy(() -> SourceTck.verify(ListFixture::new, settings))
        .hasMessageContainingAll("lates", "[latest]");
  }

  @Test
  void wrongSettingsShutTheGateUntilTheyAreMended(@TempDir Path reports) {
    Settings good = ListFixture.brisk(reports).withName("subject").withOptionSet("a", Map.of());
    Settings wrong = good.withWaiver("batch-repeatable", "why", "b");
    SourceTck.verify(ListFixture::new, good).assertConformant();

    assertThatThrownBy(() -> SourceTck.verify(ListFixture::new, wrong))
        .hasMessageContaining("option set b");
    assertThat(Gate.defaults().check(reports).reasons())
        .singleElement()
        .asString()
        .contains("The settings are wrong", "option set b");

    SourceTck.verify(ListFixture::new, good);
    assertThat(Gate.defaults().check(reports).passed()).isTrue();
  }

  @Test
  void changeLeavesTheOriginalAlone() {
    assertThat(DEFAULTS.withSeed(7).config().get(Config.SEED)).isEqualTo(7);
    assertThat(DEFAULTS.config().get(Config.SEED)).isEqualTo(42);
  }

  @Test
  void systemPropertiesOverrideSettings() {
    assertThat(under("sourcetck.seed", "9").get(Config.SEED)).isEqualTo(9);
    assertThat(under("sourcetck.profile", "Thorough").get(Config.PROFILE))
        .isEqualTo(Profile.THOROUGH);
  }

  @Test
  void wrongPropertyNamesItselfAndWhatItTakes() {
    assertThatThrownBy(() -> under("sourcetck.profile", "fast"))
        .hasMessage("sourcetck.profile must be quick, standard or thorough, not \"fast\"");
    assertThatThrownBy(() -> under("sourcetck.strict", "yes"))
        .hasMessageContaining("true or false");
  }

  private static Config under(String property, String value) {
    Properties before = (Properties) System.getProperties().clone();
    System.setProperty(property, value);
    try {
      return Targets.of(ListFixture::new, DEFAULTS.withSeed(1).config()).get(0).config();
    } finally {
      System.setProperties(before);
    }
  }
}
