package io.sourcetck.zoo;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.Settings;
import io.sourcetck.SourceTck;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Report;
import io.sourcetck.report.Reproduction;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import io.sourcetck.report.Verdict;
import io.sourcetck.report.internal.Basis;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.RuleInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The kit catches every faulty source as one fault, with the right rule and cause, and shrinks it.
 */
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

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> findsNoSecondFault() {
    return Zoo.tests(
        Zoo.FAULTY.stream()
            .filter(fault -> Zoo.RUN_TO_THE_END_IN_CI.contains(fault) && !Zoo.TO_THE_END),
        (fault, seeded) -> assertCaught(fault, SourceTck.verify(subject(fault, seeded))));
  }

  @Test
  void everyRuleIsTheOnlyAnswerToSomeFaultOfTheDefaultBuild() {
    List<String> rules =
        Catalogue.latest().rules().stream()
            .map(RuleInfo::id)
            .filter(id -> !id.startsWith("code-"))
            .filter(id -> RunningSpark.isAtLeast(4, 3) || !id.equals("commit-after-stop-is-safe"))
            .filter(
                id -> RunningSpark.isAtLeast(4, 2) || !id.matches("v2-metadata-.*|changelog-.*"))
            .toList();
    assertThat(Zoo.FAULTY)
        // Each of these starts several JVMs.
        .filteredOn(
            fault ->
                !Zoo.isSlow(fault)
                    || fault.getEnclosingClass() == HostFaults.class
                    || fault == RestartFaults.TasksReadAStaticField.class)
        .map(fault -> fault.getAnnotation(Breaks.class))
        .filteredOn(breaks -> breaks.or().length == 0)
        .map(Breaks::rule)
        .hasSameElementsAs(rules);
  }

  @Test
  void aSavedFailureRunsAloneAndPassesOnceTheFaultIsMended(@TempDir Path reports) {
    Class<?> fault = RangeFaults.InclusiveStart.class;
    Report found =
        SourceTck.verify(
            subject(fault, settings -> settings.withReportDirectory(reports).withFailFast()));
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
    return new ZooSubject(
        source,
        settings ->
            tuning.apply(
                forItsClock(
                    source, brisk(isAdvisory(source) ? settings.withStrictMode() : settings))));
  }

  /** A deadline must outlast a tick, or a clock looks as if it stood still. */
  private static Settings forItsClock(Class<?> source, Settings settings) {
    return ClockSource.class.isAssignableFrom(source)
        ? settings.withVisibilityDeadline(Zoo.LAG.multipliedBy(5).plusSeconds(1))
        : settings;
  }

  /** The zoo's stores show an append within a moment of their lag, so a short deadline will do. */
  static Settings brisk(Settings settings) {
    return settings
        .withVisibilityDeadline(Zoo.LAG.multipliedBy(5).plusMillis(100))
        .withReportDirectory(REPORTS);
  }

  static boolean isAdvisory(Class<?> source) {
    Breaks breaks = source.getAnnotation(Breaks.class);
    return breaks != null && Catalogue.latest().rule(breaks.rule()).basis() == Basis.ADVISORY;
  }

  static void isCaught(Class<?> fault, UnaryOperator<Settings> seeded) {
    // The kit would take the replay file of an earlier run, and not shrink.
    FileUtils.deleteQuietly(REPORTS.resolve(fault.getSimpleName()).toFile());
    Report report =
        SourceTck.verify(
            subject(
                fault,
                settings -> seeded.apply(Zoo.TO_THE_END ? settings : settings.withFailFast())));
    assertCaught(fault, report);
    if (Zoo.TO_THE_END) {
      assertReplayFailsTheSameRule(fault, report);
    }
    if (Boolean.getBoolean("zoo.reproduce")) {
      assertReproductionShowsIt(fault, Runs.faultsIn(report).get(0));
    }
  }

  /** Also prints a line for each source, from which the manual's figure is counted. */
  private static void assertReproductionShowsIt(Class<?> source, Fault fault) {
    Reproduction program = fault.reproduction();
    System.out.printf(
        "reproduction of %s: %s%n",
        source.getSimpleName(),
        program == null
            ? fault.counterexample().inRealQuery() == null ? "no real query" : "none"
            : program.source().contains("class Pause") ? "paused" : "plain");
    if (program != null) {
      Reproduced run = Reproduced.on(subject(source, settings -> settings), program);
      assertThat(run.status())
          .as("%s of %s: %s", program.file(), source.getSimpleName(), run.output())
          .isOne();
    }
  }

  static void assertReplayFailsTheSameRule(Class<?> source, Report report) {
    Fault fault = Runs.faultsIn(report).get(0);
    ZooSubject subject = subject(source, settings -> settings);
    Report again = SourceTck.replay(subject, Runs.replayFileOf(fault, subject, report));
    assertThat(Runs.faultsIn(again))
        .as("replay of %s", fault.id())
        .map(Fault::id)
        .anyMatch(id -> id.startsWith(fault.id().replaceFirst("/.*", "/")));
  }

  static void assertCaught(Class<?> fault, Report report) {
    Breaks expected = fault.getAnnotation(Breaks.class);
    String name = fault.getSimpleName();
    assertThat(report.verdict())
        .as("%s, problem: %s", name, report.problem())
        .isEqualTo(Verdict.NONCONFORMANT);
    List<RuleResult> failed =
        report.rules().stream().filter(rule -> rule.status() == Status.FAILED).toList();
    assertThat(failed).as(name).flatMap(RuleResult::faults).map(Fault::id).hasSize(1);

    RuleResult result = failed.get(0);
    String finding = name + ": " + result.message();
    assertThat(result.id()).as("%s", finding).isIn(CombinedFaultsTest.rulesOf(fault));
    assertThat(result.message()).as(name).containsPattern(expected.says());
    assertThat(result.counterexample().steps())
        .as("steps of %s", finding)
        .isLessThanOrEqualTo(expected.steps());
    if (!expected.proof().isEmpty()) {
      assertThat(result.counterexample().inRealQuery())
          .as("proof of %s", finding)
          .containsPattern(expected.proof());
    }
    Fault found = result.faults().get(0);
    Timelines.assertWhole(found);
    assertThat(Objects.toString(found.rate(), ""))
        .as("rate of %s", finding)
        .containsPattern(expected.races() ? "^[1-9]\\d* of \\d+ replays" : "^$");
    assertThat(Objects.toString(found.cause(), ""))
        .as("cause of %s", finding)
        .containsPattern(expected.cause().isEmpty() ? "^$" : expected.cause());
  }
}
