package io.sourcetck.internal.feature;

import static io.sourcetck.testing.LiteralTrace.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.internal.ability.Features;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.Limited;
import io.sourcetck.internal.trace.Event.WriteBegan;
import io.sourcetck.internal.trace.PolledOffset;
import io.sourcetck.testing.LiteralTrace;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class FeaturesTest {
  private static long witnesses(Feature feature, LiteralTrace trace) {
    return feature.witnessesIn(trace.trace());
  }

  private static Feature named(String id) {
    return Features.ALL.stream()
        .filter(feature -> feature.id().equals(id))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aFeatureThatLacksAPartIsRefused() {
    assertThatThrownBy(() -> Feature.feature("half", "half").occurring(any -> true).build())
        .hasMessage("half does not say how it is removed");
  }

  /** Faults are stored under these ids, so the list may only grow. */
  @Test
  void idsStay() {
    assertThat(Features.ALL)
        .map(Feature::id)
        .doesNotHaveDuplicates()
        .contains(
            ("available-now real-query another-node second-store outage unread-expiry committed-expiry new-partition compaction lifted-limit limit latest"
                    + " rewritten-offset equal-offsets odd-commit commit restart serialized-offset unfinished-frame second-plan overlapping-ranges late-append"
                    + " second-read empty-store columnar id-gap first-batch later-batch"
                    + " available-now-unsupported one-batch same-dataframe second-query metadata-crash other-file-system interrupt mid-task push-down two-readers"
                    + " transaction held-transaction concurrent-append explicit-start other-zone"
                    + " change delete schema-change closed-partition removed-partition unfinished-batch operation"
                    + " late-commit metadata-columns past-expiry failed-io short-reads broken-connection stale-reads position-gap"
                    + " session-file-system executor slow-clock kill upgrade downgrade")
                .split(" "));
  }

  @Test
  void takingAFeatureOutChangesEachOfItsScenarios() {
    assertThat(Features.ALL)
        .allSatisfy(
            feature ->
                assertThat(feature.examples())
                    .filteredOn(scenario -> !scenario.name().equals("a later query"))
                    .allSatisfy(
                        scenario ->
                            assertThat(feature.without(scenario))
                                .as(scenario.name())
                                .isNotEqualTo(scenario)));
  }

  @Test
  void aLimitIsWitnessedOnlyWhereItSplitsABacklog() {
    LiteralTrace ignored = LiteralTrace.ofV1().add(new Limited("1", false));
    ignored.read(NONE, ignored.append(2).poll(), 1, 2);
    LiteralTrace obeyed = LiteralTrace.ofV1().add(new Limited("1", false));
    PolledOffset first = obeyed.append(2).poll();
    obeyed.read(NONE, first, 1).read(first, obeyed.poll(), 2);

    assertThat(witnesses(Limits.LIMIT, ignored)).isZero();
    assertThat(witnesses(Limits.LIMIT, obeyed)).isOne();
  }

  @Test
  void latestIsWitnessedOnlyWhereItLeavesAnOlderRowOut() {
    Function<long[], LiteralTrace> reading =
        ids -> {
          LiteralTrace trace = LiteralTrace.empty().append(1).start(false, true).pollInVain();
          return trace.read(NONE, trace.append(1).poll(), ids);
        };

    assertThat(witnesses(Latest.LATEST, reading.apply(new long[] {1, 2}))).isZero();
    assertThat(witnesses(Latest.LATEST, reading.apply(new long[] {2}))).isOne();
  }

  @Test
  void anOutageIsWitnessedOnlyWhereItChangesACallsOutcome() {
    LiteralTrace unnoticed = LiteralTrace.ofV1().append(1).change(Action.BEGIN_OUTAGE);
    unnoticed.read(NONE, unnoticed.poll(), 1).pollInVain();

    assertThat(witnesses(named("outage"), unnoticed)).isZero();
    assertThat(
            witnesses(
                named("outage"),
                LiteralTrace.ofV1()
                    .append(1)
                    .change(Action.BEGIN_OUTAGE)
                    .pollInVain()
                    .fail(Call.POLL)))
        .isEqualTo(2);
  }

  @Test
  void aTransactionIsWitnessedOnlyWhereALaterWriteOvertookIt() {
    LiteralTrace inOrder = LiteralTrace.ofV1();
    inOrder.commit(inOrder.begin(1)).append(1).read(NONE, inOrder.poll(), 1, 2);
    LiteralTrace overtaken = LiteralTrace.ofV1();
    WriteBegan slow = overtaken.begin(1);
    overtaken.append(1).commit(slow).read(NONE, overtaken.poll(), 1, 2);

    assertThat(witnesses(named("transaction"), inOrder)).isZero();
    assertThat(witnesses(named("transaction"), overtaken)).isOne();
  }

  @Test
  void batchesAreKeptBelowAThreshold() {
    History history = Steps.direct("large", Steps.append(60), Steps.append(1000), Action.DRAIN);

    assertThat(Thresholds.largeBatch(101).without(history).steps())
        .containsExactly(
            Steps.append(60),
            Steps.append(40),
            Steps.BATCH,
            Steps.append(100),
            Steps.BATCH,
            Steps.append(60),
            Action.DRAIN);
    assertThat(Thresholds.manyRows(101).without(history).steps())
        .containsExactly(Steps.append(50), Steps.append(50), Action.DRAIN);
  }
}
