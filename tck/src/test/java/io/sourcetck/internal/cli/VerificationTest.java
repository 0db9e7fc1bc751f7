package io.sourcetck.internal.cli;

import static io.sourcetck.report.Verdict.CONFORMANT;
import static io.sourcetck.report.Verdict.INCONCLUSIVE;
import static io.sourcetck.report.Verdict.NONCONFORMANT;
import static io.sourcetck.report.Verdict.PARTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.internal.run.TestOutcomes;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Effort;
import io.sourcetck.report.Environment;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import io.sourcetck.report.Subject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VerificationTest {
  @Test
  void theWorstVerdictIsTheExitCode() {
    assertThat(Verification.exitCode(List.of(CONFORMANT, PARTIAL))).isZero();
    assertThat(Verification.exitCode(List.of(CONFORMANT, INCONCLUSIVE))).isEqualTo(2);
    assertThat(Verification.exitCode(List.of(INCONCLUSIVE, NONCONFORMANT))).isEqualTo(1);
  }

  @Test
  void aReplayThatShowsAWaivedFaultStillFails() {
    Counterexample example =
        new Counterexample(
            1, 1, List.of(), List.of(), List.of(), true, null, List.of(), null, null, "");
    Fault fault =
        new Fault(
            "commit-bounds/x", "lost", List.of(), null, null, null, "known", example, null, null);
    RuleResult passed =
        new RuleResult("stop-releases", Status.PASSED, 1, 1, "", null, null, null, List.of());
    RuleResult waived =
        new RuleResult(
            "commit-bounds", Status.WAIVED, 1, 1, "", "known", null, null, List.of(fault));

    assertThat(TestOutcomes.isReplayThatHolds(replay(passed))).isTrue();
    assertThat(TestOutcomes.isReplayThatHolds(replay(passed, waived))).isFalse();
  }

  private static Report replay(RuleResult... rules) {
    return new Report(
        1,
        new Subject("A", "A", null, Map.of(), "V1", false, false, null, null),
        new Environment("1.1.0", "3.5.10", "2.12.18", "17", null),
        "2026-01-01T00:00:00Z",
        42,
        "replay",
        false,
        new Effort(1, 1, 1, 1, 1, 1, 1, 1, 1, 0),
        null,
        List.of(rules),
        null,
        List.of(),
        null,
        null);
  }

  @Test
  void noReportIsNoVerdict() {
    assertThat(Verification.exitCode(List.of())).isEqualTo(2);
  }
}
