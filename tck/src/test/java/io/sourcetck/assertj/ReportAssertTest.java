package io.sourcetck.assertj;

import static io.sourcetck.assertj.ReportAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.report.Problem;
import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.Status;
import io.sourcetck.report.internal.Reports;
import io.sourcetck.testing.StoredReports;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportAssertTest {
  private static final String REPEATABLE = "batch-repeatable";

  @TempDir Path folder;

  @Test
  void isConformantRefusesEveryOtherVerdict() {
    assertThat(report(Status.PASSED)).isConformant();
    assertThatThrownBy(() -> assertThat(report(Status.WAIVED)).isConformant())
        .hasMessageContaining("is PARTIAL");
    assertThatThrownBy(() -> assertThat(report(Status.FAILED)).isConformant())
        .hasMessageContaining(REPEATABLE + " failed");
  }

  @Test
  void failsOnlyWantsExactlyTheseFailures() {
    Report failing = report(Status.FAILED);

    assertThat(failing).failsOnly(REPEATABLE);
    assertThatThrownBy(() -> assertThat(failing).failsOnly("commit-bounds"))
        .hasMessageContaining("but it fails [batch-repeatable]");
    assertThatThrownBy(() -> assertThat(failing).failsOnly(REPEATABLE, "commit-bounds"))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> assertThat(report(Status.WAIVED)).failsOnly(REPEATABLE))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> assertThat(failing).failsOnly("batch-repeatible"))
        .hasMessageContaining("Did you mean");
  }

  @Test
  void failsOnlyKnowsNothingOfARunThatWasCutShort() {
    Report broken =
        Reports.withProblem(
            report(Status.FAILED), new Problem(Problem.Party.FIXTURE, "no broker", null));

    assertThatThrownBy(() -> assertThat(broken).failsOnly(REPEATABLE))
        .hasMessageContainingAll("cut short", "no broker");
  }

  @Test
  void coversNamesTheAreasThatWereNotTried() {
    Report whole = report(Status.PASSED);
    Report withoutOutages =
        Reports.withRules(
            whole,
            whole.rules().stream()
                .filter(rule -> !rule.id().endsWith("-is-exact-or-fails"))
                .toList());

    assertThat(withoutOutages).covers("core", "concurrent writers");
    assertThatThrownBy(() -> assertThat(withoutOutages).covers("core", "outages"))
        .hasMessageContaining("to cover [outages]");
    assertThatThrownBy(() -> assertThat(whole).covers("outage"))
        .hasMessageContaining("Unknown area");
  }

  private Report report(Status ofOneRule) {
    return ReportFiles.read(StoredReports.write(folder, "Subject", ofOneRule));
  }
}
