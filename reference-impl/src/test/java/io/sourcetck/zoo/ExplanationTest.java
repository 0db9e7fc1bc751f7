package io.sourcetck.zoo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.Scenario;
import io.sourcetck.Settings;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Moment;
import io.sourcetck.report.Report;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** What a failure's timeline and its proof in a real query show. */
class ExplanationTest {
  private static Report firstFaultOf(Class<?> source) {
    return Runs.of(source, Settings::withFailFast);
  }

  private static Counterexample exampleOf(Class<?> source) {
    return Runs.faultsIn(firstFaultOf(source)).get(0).counterexample();
  }

  private static List<String> linesOf(Class<?> source) {
    return exampleOf(source).timeline().stream().map(Moment::text).toList();
  }

  @Test
  void aMissingRowIsMarkedOnTheReadThatLackedItAndTheRealQueryLosesTheSameRow() {
    Report report = firstFaultOf(HiddenFaults.SkipsThe101stRowOfABatch.class);

    Counterexample example = report.result("batch-exact-range").counterexample();
    assertThat(example.timeline())
        .filteredOn(Moment::failing)
        .singleElement()
        .satisfies(
            read -> {
              assertThat(read.text()).isEqualTo("read (None, A]");
              assertThat(read.missingIds()).containsExactly(101L);
            });
    assertThat(example.inRealQuery()).isEqualTo("row 101 never reaches the sink");
  }

  /** It fails loudly at a failed call, and has nothing wrong but what a restart forgets. */
  static class BeginsWhereItsInstanceDoes extends HadoopFileSource {
    private long first;

    @Override
    void started() {
      first = store.counter("starts").getAndIncrement() == 0 ? 0 : store.end();
    }

    @Override
    Dataset<Row> batch(long from, long to) {
      return super.batch(Math.max(from, first), to);
    }
  }

  @Test
  void aFaultOfTheRestartIsNotLaidToTheTroubleThatLedToIt() {
    Scenario troubled =
        Scenario.named("troubled")
            .batch()
            .append(1)
            .step("Disturb", "FAILED_OPEN", 1)
            .batch()
            .drain();

    assertThatThrownBy(
            () ->
                troubled.play(Runs.subject(BeginsWhereItsInstanceDoes.class, settings -> settings)))
        .hasMessageContaining("batch-after-restart failed")
        .hasMessageNotContaining("IOException");
  }

  @Test
  void aSecondGetBatchIsToldFromASecondRunOfOneFrame() {
    assertThat(linesOf(RangeFaults.ReadsFromItsOwnCursor.class))
        .last()
        .asString()
        .contains("with a second getBatch");
    assertThat(linesOf(RangeFaults.TasksDrainAQueue.class))
        .last()
        .asString()
        .contains("run the same frame");
  }

  @Test
  void aRespelledOffsetShowsItsJson() {
    assertThat(linesOf(OffsetFaults.OnlyEqualTextMeansEmpty.class))
        .last()
        .asString()
        .contains("{ \"position\" : 1, \"version\" : 2 }");
  }

  @Test
  void anExceptionIsPrintedOnceAndItsRestartIsNotShrunkAway() {
    Report report = firstFaultOf(OffsetFaults.CastsEnd.class);

    assertThat(report.result("offset-serialized").counterexample().sparkMakesTheseCalls()).isTrue();
    assertThatThrownBy(report::assertConformant)
        .message()
        .containsOnlyOnce("cannot be cast")
        .contains("create source 2", "the query fails with the same ClassCastException")
        .doesNotContain("does not make");
  }
}
