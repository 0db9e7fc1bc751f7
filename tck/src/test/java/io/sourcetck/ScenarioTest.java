package io.sourcetck;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.sourcetck.ability.Operations;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.ScenarioAccess;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.ScenarioCode;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.run.assemble.ReplayFile;
import io.sourcetck.internal.run.explore.Plan;
import io.sourcetck.internal.run.explore.Planned;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Report;
import io.sourcetck.testing.ListFixture;
import io.sourcetck.testing.ListSource;
import io.sourcetck.testing.Sources;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioTest {
  private static final SourceSubject FORGETFUL =
      ListFixture.subject(Sources.ForgetsTheFirstBatch::new);

  @TempDir Path folder;

  @Test
  void playReturnsEachBatchWithItsOffsetsAndRows() {
    List<Scenario.Batch> batches =
        Scenario.named("a replay")
            .append(2)
            .batch()
            .append(1)
            .commitAndBatch()
            .crash()
            .play(ListFixture::new);

    assertThat(batches)
        .extracting(Scenario.Batch::start, Scenario.Batch::end, Scenario.Batch::ids)
        .containsExactly(
            tuple(null, "2", List.of(1L, 2L)),
            tuple("2", "3", List.of(3L)),
            tuple("2", "3", List.of(3L)));
    assertThat(batches.get(1).rows()).extracting(row -> row.<Long>getAs("id")).containsExactly(3L);
  }

  @Test
  void realQueryPlaysItToo() {
    assertThat(
            Scenario.inRealQuery("two batches")
                .append(2)
                .batch()
                .restart()
                .append(1)
                .drain()
                .play(ListFixture::new))
        .flatMap(Scenario.Batch::ids)
        .containsExactly(1L, 2L, 3L);
    assertThatThrownBy(() -> Scenario.inRealQuery("a second read").reread(0, 1))
        .hasMessageContaining("use batch()");
  }

  @Test
  void realQueryCanBeHeldBetweenItsCalls() {
    Scenario held = Scenario.inRealQuery("held").append(2).poll().append(1).read().crash().drain();

    assertThat(held.play(ListFixture::new))
        .map(Scenario.Batch::ids)
        .containsExactly(List.of(1L, 2L), List.of(1L, 2L), List.of(3L));
  }

  @Test
  void triggerThatAnEarlierReleasePrintedStillDiesWhereItSays() {
    Scenario printed =
        Scenario.inRealQuery("printed")
            .append(2)
            .step("Trigger", false, 1, "BEFORE_COMMIT_LOG")
            .drain();

    assertThat(printed.play(ListFixture::new))
        .map(Scenario.Batch::ids)
        .containsExactly(List.of(1L, 2L), List.of(1L, 2L), List.of(3L));
  }

  @Test
  void stepThatTheSubjectCannotPlayIsAnErrorAndNoPass() {
    assertThatThrownBy(
            () -> Scenario.named("expiry").append(1).batch().expire().play(ListFixture::new))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("needs retention");
    assertThatThrownBy(() -> Scenario.named("typo").step("Rerread", 1))
        .hasMessageContaining("unknown step Rerread");
  }

  @Test
  void codeThatAFailurePrintsFailsUntilTheSourceIsMended() throws Exception {
    Report report = SourceTck.verify(FORGETFUL, settings().withFailFast());
    String code = report.result("batch-after-restart").faults().get(0).scenario();
    assertThatThrownBy(report::assertConformant).hasMessageContaining(".play(this);");

    Scenario pasted = compile(List.of(code)).get(0);

    assertThatThrownBy(() -> pasted.play(FORGETFUL))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("batch-after-restart failed", "Likely cause")
        .hasMessageNotContaining("Replay file");
    assertThat(pasted.play(ListFixture::new)).isNotEmpty();
  }

  @Test
  void everyHistoryOfThePlanSurvivesBeingPrintedAndPasted() throws Exception {
    Config config =
        Config.defaults().with(Config.OPERATIONS, List.of("a \"quoted\"\n\\u0022 name"));
    List<History> plan =
        Plan.afterFirst(config, EnumSet.allOf(Capability.class)).stream()
            .map(Planned::history)
            .toList();

    List<Scenario> pasted =
        compile(plan.stream().map(history -> ScenarioCode.of(history.name(), history)).toList());

    assertThat(pasted).map(ScenarioAccess::historyOf).containsExactlyElementsOf(plan);
  }

  @Test
  void subjectsOwnScenarioFindsWhatThePlanDoesNot() {
    SourceSubject unlucky =
        ListFixture.subject(
            store ->
                new ListSource(store) {
                  @Override
                  protected List<Long> ids(int from, int to) {
                    return to - from == 777 ? super.ids(from, to - 1) : super.ids(from, to);
                  }
                });
    Scenario own = Scenario.named("Our page size").append(777).drain();

    Report report =
        SourceTck.verify(unlucky, settings().withScenario(own).withOnly("our-page-size"));

    assertThat(report.result("batch-exact-range").faults())
        .singleElement()
        .satisfies(fault -> assertThat(fault.counterexample().missingIds()).containsExactly(777L));
  }

  @Test
  void fixturesOwnOperationIsPlayedShrunkAndReplayed() {
    class Vacuumed extends ListFixture implements Operations {
      Vacuumed(FixtureContext context) {
        super(context);
      }

      @Override
      public Map<String, Operation> operations() {
        return Map.of("analyze", () -> {}, "vacuum", () -> Collections.reverse(store));
      }
    }

    Report report = SourceTck.verify(Vacuumed::new, settings().withFailFast());

    Fault fault =
        report.rules().stream().flatMap(rule -> rule.faults().stream()).findFirst().orElseThrow();
    assertThat(fault.id()).contains("operation");
    assertThat(fault.cause()).contains("vacuum");
    assertThat(fault.scenario()).contains(".operation(\"vacuum\")");
    assertThat(
            ReplayFile.read(folder.resolve("subject").resolve(fault.counterexample().replayFile()))
                .history()
                .steps())
        .contains(new Step.Operate("vacuum"));
  }

  private Settings settings() {
    return ListFixture.brisk(folder).withName("subject");
  }

  /** Hands the statements to the compiler, as pasting them would. */
  @SuppressWarnings("unchecked")
  private List<Scenario> compile(List<String> statements) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Pasted.java"),
            // One method could not hold them all.
            "import io.sourcetck.*; public class Pasted { public static final java.util.List<Scenario> ALL = java.util.stream.Stream.<java.util.function.Supplier<Scenario>>of(%s).map(java.util.function.Supplier::get).toList(); }"
                .formatted(
                    statements.stream()
                        .map(code -> "() -> " + code.replace(".play(this);", ""))
                        .collect(joining(",\n"))));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", "target/classes", source.toString()))
        .isZero();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      return (List<Scenario>) loader.loadClass("Pasted").getField("ALL").get(null);
    }
  }
}
