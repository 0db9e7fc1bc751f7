package io.sourcetck.internal.run.explore;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.Profile;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Shard;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Mode;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Append;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlanTest {
  private static final Set<Capability> ALL = EnumSet.allOf(Capability.class);

  private static List<History> plan(long seed, Profile profile, Set<Capability> abilities) {
    return Plan.afterFirst(
            Config.defaults()
                .with(Config.OPERATIONS, List.of("vacuum"))
                .with(Config.SEED, seed)
                .with(Config.PROFILE, profile),
            abilities)
        .stream()
        .map(Planned::history)
        .toList();
  }

  @Test
  void sameSeedGivesSameHistoriesAndAnotherSeedOthers() {
    assertThat(plan(1, Profile.STANDARD, ALL))
        .isEqualTo(plan(1, Profile.STANDARD, ALL))
        .isNotEqualTo(plan(2, Profile.STANDARD, ALL));
  }

  @Test
  void aCountBelowTheProfilesEndsTheCoveringAndAHigherOneGoesOn() {
    IntToLongFunction composed =
        count ->
            Plan.afterFirst(Config.defaults().with(Config.HISTORIES, Optional.of(count)), ALL)
                .stream()
                .filter(planned -> planned.history().isGenerated())
                .count();

    assertThat(composed.applyAsLong(7)).isEqualTo(7);
    assertThat(composed.applyAsLong(30)).isGreaterThan(30).isEqualTo(composed.applyAsLong(31));
    assertThat(composed.applyAsLong(500)).isEqualTo(500);
  }

  @Test
  void noStepNeedsAnAbilityThatTheSubjectLacks() {
    Set<Capability> plain = Set.of(Capability.FED, Capability.V1);

    assertThat(plan(1, Profile.STANDARD, plain))
        .flatExtracting(History::steps)
        .allMatch(step -> step.needs().stream().allMatch(plain::contains));
  }

  @Test
  void standardProfileUsesEveryKindOfStep() {
    List<Step> steps =
        plan(42, Profile.STANDARD, ALL).stream()
            .flatMap(history -> history.steps().stream())
            .toList();

    // A crash at a write is planned only once a source has been seen to write, and the others
    // serve only a diagnosis.
    assertThat(steps)
        .containsAll(
            EnumSet.complementOf(
                EnumSet.of(
                    Action.KEEP_ZONE,
                    Action.KEEP_TASKS,
                    Action.USE_PLAIN_FOLDER,
                    Action.RUN_TWICE_IN_THE_SINK)))
        .extracting(step -> (Object) step.getClass())
        .containsAll(
            Stream.of(Step.class.getPermittedSubclasses())
                .filter(kind -> kind != Step.CrashAtWrite.class)
                .toList());
  }

  /** At half a second an append, that is a little over one minute and six. */
  @Test
  void appendsStayWithinWhatASlowStoreCanAfford() {
    Set<Capability> plain =
        Set.of(Capability.FED, Capability.V1, Capability.TWO_STORES, Capability.AVAILABLE_NOW);
    Function<Profile, Long> appends =
        profile ->
            plan(42, profile, plain).stream()
                .flatMap(history -> history.steps().stream())
                .filter(Append.class::isInstance)
                .count();

    assertThat(appends.apply(Profile.QUICK)).isLessThan(160);
    assertThat(appends.apply(Profile.STANDARD)).isLessThan(750);
  }

  @Test
  void eachFeatureHasAScenarioBeforeAnyHasASecond() {
    List<Feature> direct =
        Plan.afterFirst(Config.defaults().with(Config.PROFILE, Profile.QUICK), ALL).stream()
            .filter(
                planned ->
                    planned.history().mode() == Mode.STAND_IN
                        && !planned.history().steps().contains(Action.MOVE_TO_ANOTHER_NODE))
            .flatMap(planned -> Stream.ofNullable(planned.feature()))
            .toList();

    assertThat(direct.subList(0, Set.copyOf(direct).size())).doesNotHaveDuplicates();
  }

  @Test
  void fourShardsHoldThePlanInItsOrderAndNoneIsLarge() {
    for (Set<Capability> abilities :
        List.of(ALL, Set.of(Capability.FED, Capability.V1, Capability.TWO_STORES))) {
      List<Planned> whole = Plan.afterFirst(Config.defaults(), abilities);
      List<List<Planned>> shards =
          IntStream.rangeClosed(1, 4)
              .mapToObj(
                  number ->
                      Selection.from(
                          whole, Config.defaults().with(Config.SHARD, new Shard(number, 4))))
              .toList();

      assertThat(shards.stream().flatMap(List::stream)).containsExactlyElementsOf(whole);
      assertThat(shards).allMatch(shard -> steps(shard) <= 0.35 * steps(whole));
    }
  }

  private static int steps(List<Planned> some) {
    return some.stream().mapToInt(planned -> planned.history().steps().size()).sum();
  }
}
