package io.sourcetck.zoo;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.Settings;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Report;
import io.sourcetck.report.Status;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fault that comes and goes is reported with its rate, and with no cause. */
class IntermittentFaultsTest {
  private static final Random LUCK = new Random();

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aPollThatThrowsOneTimeInFiftyIsNamedWithItsRateAndBlocksNoRule(long luck) {
    LUCK.setSeed(luck);

    Report report = Runs.of(PollThrowsOneTimeInFifty.class);

    assertThat(Runs.faultsIn(report))
        .singleElement()
        .satisfies(
            fault -> {
              assertThat(fault.id())
                  .startsWith("offset-covers-available/threw-")
                  .endsWith("/now-and-then");
              assertThat(fault.message()).contains("getOffset() threw", "connection reset");
              assertThat(fault.rate()).matches("\\d+ of 20 replays, and \\d+ of \\d+ polls in all");
              assertThat(fault.cause()).isNull();
            });
    assertThat(report.rules()).noneMatch(rule -> rule.status() == Status.INCONCLUSIVE);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aRaceInTheStoreIsNotTakenForSharedStateOrForAnyFeature(long luck) {
    LUCK.setSeed(luck);

    assertThat(Runs.faultsIn(Runs.of(BatchMissesItsLastRowInARace.class)))
        .singleElement()
        .satisfies(
            fault -> {
              assertThat(fault.id()).startsWith("batch-exact-range/").contains("/now-and-then-in-");
              assertThat(fault.rate()).matches("\\d+ of 20 replays");
              assertThat(fault.cause()).isNull();
            });
  }

  @Tag("slow")
  @Test
  void aSteadyFaultIsStillFoundBesideIt() {
    LUCK.setSeed(3);

    Report report =
        Runs.of(
            Combination.of(
                List.of(
                    RestartFaults.ServesOnlyWhatThisInstancePolled.class,
                    PollThrowsOneTimeInFifty.class)));

    assertThat(Runs.faultsIn(report)).hasSize(2);
    assertThat(report.result("batch-after-restart").faults())
        .singleElement()
        .extracting(Fault::rate)
        .isNull();
  }

  /** Only a batch of three rows always goes wrong, so that shrinking ends where luck decides. */
  static class LosesLessOftenInASmallBatch extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from, to - from >= 3 || oneTimeIn(2) ? Math.max(from, to - 1) : to);
    }
  }

  @Tag("slow")
  @Test
  void aFaultThatEveryReplayShowsIsNotSaidToComeNowAndThen() {
    LUCK.setSeed(1);

    Fault fault =
        Runs.faultsIn(Runs.of(LosesLessOftenInASmallBatch.class, Settings::withFailFast)).get(0);

    assertThat(fault.rate()).isEqualTo("20 of 20 replays");
    assertThat(fault.id()).isEqualTo("batch-exact-range/lost-rows/in-two-batches");
    assertThat(fault.cause()).isNull();
  }

  static boolean oneTimeIn(int times) {
    return LUCK.nextInt(times) == 0;
  }

  static class PollThrowsOneTimeInFifty extends ZooSource {
    @Override
    long head() {
      check(!oneTimeIn(50), "connection reset");
      return super.head();
    }
  }

  static class BatchMissesItsLastRowInARace extends ZooSource {
    @Override
    List<Long> ids(long from, long to) {
      return super.ids(from, oneTimeIn(8) ? to - 1 : to);
    }
  }
}
