package io.sourcetck.zoo;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.Settings;
import io.sourcetck.SourceTck;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import io.sourcetck.report.Verdict;
import io.sourcetck.report.internal.Basis;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.RuleInfo;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The kit catches every faulty source, names one rule, and shrinks the history. */
class ZooTest {
  private static final Path REPORTS = Path.of("target", "zoo-reports");

  @TestFactory
  Stream<DynamicTest> catches() {
    return Zoo.tests(Zoo.FAULTY.stream().filter(fault -> !Zoo.isSlow(fault)), ZooTest::isCaught);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> catchesInTime() {
    return Zoo.tests(Zoo.FAULTY.stream().filter(Zoo::isSlow), ZooTest::isCaught);
  }

  @Test
  void everyRuleIsTheOnlyAnswerToSomeFaultOfTheDefaultBuild() {
    List<String> rules =
        Catalogue.latest().rules().stream()
            .map(RuleInfo::id)
            .filter(id -> !id.startsWith("code-"))
            .toList();
    assertThat(Zoo.FAULTY)
        .filteredOn(fault -> !Zoo.isSlow(fault))
        .map(fault -> fault.getAnnotation(Breaks.class))
        .filteredOn(breaks -> breaks.or().length == 0)
        .map(Breaks::rule)
        .hasSameElementsAs(rules);
  }

  @Test
  void aSavedFailureRunsAloneAndPassesOnceTheFaultIsMended(@TempDir Path reports) {
    Class<?> fault = RangeFaults.InclusiveStart.class;
    Report found =
        SourceTck.verify(subject(fault, settings -> settings.withReportDirectory(reports)));
    Counterexample saved = found.result("batch-exact-range").counterexample();
    Path file = reports.resolve(fault.getSimpleName()).resolve(saved.replayFile());

    RuleResult again =
        SourceTck.replay(subject(fault, settings -> settings), file).result("batch-exact-range");
    assertThat(again.status()).isEqualTo(Status.FAILED);
    assertThat(again.counterexample().extraIds()).isNotEmpty().isEqualTo(saved.extraIds());

    Report mended =
        SourceTck.replay(subject(LegalPolls.WithoutAProvider.class, settings -> settings), file);
    assertThat(mended.result("batch-exact-range").status()).isEqualTo(Status.PASSED);
  }

  static ZooSubject subject(Class<?> source, UnaryOperator<Settings> tuning) {
    Breaks breaks = source.getAnnotation(Breaks.class);
    boolean advisory =
        breaks != null && Catalogue.latest().rule(breaks.rule()).basis() == Basis.ADVISORY;
    return new ZooSubject(
        source,
        settings ->
            tuning.apply(
                (advisory ? settings.withStrictMode() : settings)
                    .withFailFast()
                    .withVisibilityDeadline(Duration.ofMillis(300))
                    .withReportDirectory(REPORTS)));
  }

  private static void isCaught(Class<?> fault, UnaryOperator<Settings> seeded) {
    Breaks expected = fault.getAnnotation(Breaks.class);
    Report report = SourceTck.verify(subject(fault, seeded));

    String name = fault.getSimpleName();
    assertThat(report.verdict())
        .as("%s, problem: %s", name, report.problem())
        .isEqualTo(Verdict.NONCONFORMANT);
    List<RuleResult> failed =
        report.rules().stream().filter(rule -> rule.status() == Status.FAILED).toList();
    assertThat(failed).as(name).map(RuleResult::id).hasSize(1);

    RuleResult result = failed.get(0);
    String finding = name + ": " + result.message();
    assertThat(result.id())
        .as("%s", finding)
        .isIn(Stream.concat(Stream.of(expected.rule()), Stream.of(expected.or())).toList());
    assertThat(result.message()).as(name).containsPattern(expected.says());
    assertThat(result.counterexample().steps())
        .as("steps of %s", finding)
        .isLessThanOrEqualTo(expected.steps());
    if (!expected.proof().isEmpty()) {
      assertThat(result.counterexample().inRealQuery())
          .as("proof of %s", finding)
          .containsPattern(expected.proof());
    }
  }
}
