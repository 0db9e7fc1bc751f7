package io.sourcetck.internal.cli;

import static io.sourcetck.report.Verdict.CONFORMANT;
import static io.sourcetck.report.Verdict.INCONCLUSIVE;
import static io.sourcetck.report.Verdict.NONCONFORMANT;
import static io.sourcetck.report.Verdict.PARTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class VerificationTest {
  @Test
  void theWorstVerdictIsTheExitCode() {
    assertThat(Verification.exitCode(List.of(CONFORMANT, PARTIAL))).isZero();
    assertThat(Verification.exitCode(List.of(CONFORMANT, INCONCLUSIVE))).isEqualTo(2);
    assertThat(Verification.exitCode(List.of(INCONCLUSIVE, NONCONFORMANT))).isEqualTo(1);
  }

  @Test
  void noReportIsNoVerdict() {
    assertThat(Verification.exitCode(List.of())).isEqualTo(2);
  }
}
