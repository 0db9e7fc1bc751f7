package example;

import static io.sourcetck.assertj.ReportAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import io.sourcetck.SourceTck;
import io.sourcetck.report.Report;
import io.sourcetck.store.ReadyStore;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The mended source still loses rows as soon as its table has a second writer. */
class SeveralWritersTest implements SourceSubject {

  @Test
  void aRowThatCommitsLateIsLost() {
    Report report = SourceTck.verify(this);

    assertThat(report).failsOnly("transactions-are-exact").covers("concurrent writers");
    assertThatThrownBy(report::assertConformant)
        .satisfies(failure -> System.out.println(failure.getMessage()));
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return ReadyStore.jdbc("jdbc:h2:mem:{name}", "example.EventProvider")
        .withTable("events")
        .withOption("url", "{url}")
        .newFixture(context);
  }

  /** This report is meant to fail, so it stays out of the gate's folder. */
  @Override
  public Settings settings() {
    return Settings.defaults()
        .withOnly("concurrent-writers")
        .withVisibilityDeadline(Duration.ofSeconds(1))
        .withReportDirectory(Path.of("target", "several-writers"));
  }
}
