package io.sourcetck.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.ReportFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtLeastOnceTest {
  private static Report withQueueRules(Status status) {
    Report plain = Samples.passing().report();
    List<RuleResult> rules =
        Catalogue.latest().rules().stream()
            .map(
                rule ->
                    new RuleResult(
                        rule.id(),
                        rule.id().startsWith("at-least-once") ? status : Status.NOT_APPLICABLE,
                        1,
                        0,
                        "",
                        null,
                        null,
                        null,
                        List.of()))
            .toList();
    return new Report(
        Catalogue.latest().number(),
        new Subject("Queue", "Queue", null, Map.of(), "V1", false, true, null, null),
        plain.environment(),
        plain.startedAt(),
        1,
        "quick",
        false,
        plain.effort(),
        null,
        rules,
        null,
        List.of(),
        null,
        null);
  }

  @Test
  void theVerdictIsPartialAndSaysWhyAlsoOnceItIsStored(@TempDir Path folder) throws IOException {
    ReportFolder.write(withQueueRules(Status.PASSED), folder);

    assertThat(ReportFiles.read(folder).verdict()).isEqualTo(Verdict.PARTIAL);
    assertThat(List.of("report.html", "report.md", "badge.svg"))
        .allSatisfy(
            page ->
                assertThat(folder.resolve(page))
                    .content(StandardCharsets.UTF_8)
                    .contains("at least once"));
  }

  @Test
  void itsOwnRulesCannotBeSkipped() {
    assertThat(withQueueRules(Status.NOT_APPLICABLE).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }
}
