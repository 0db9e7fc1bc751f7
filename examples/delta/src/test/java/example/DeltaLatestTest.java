package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import io.sourcetck.SourceTck;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Report;
import io.sourcetck.report.Status;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The kit finds the loss that {@link DeltaLatestLossTest} shows without it. */
class DeltaLatestTest implements SourceSubject {
  private static final String RULE = "start-position-fixed";

  @Override
  public Settings settings() {
    return DeltaFixture.SETTINGS
        .withName("delta")
        .withOptionSet("latest", Map.of("startingVersion", "latest"))
        .withWaiver(RULE, "A restart in the first batch resolves 'latest' anew", "latest");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return DeltaFixture.create(context);
  }

  @Test
  void theLossIsFoundShrunkAndProvedInARealQuery() {
    Report report = SourceTck.verify(this);

    report.assertConformant();
    assertThat(report.result(RULE).status()).isEqualTo(Status.WAIVED);
    Counterexample loss = report.result(RULE).counterexample();
    assertThat(loss.steps()).isLessThanOrEqualTo(8);
    assertThat(loss.missingIds()).isNotEmpty();
    assertThat(loss.inRealQuery()).contains("never reach");
  }
}
