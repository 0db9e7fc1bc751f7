package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.BEGIN_STALE_READS;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.END_TROUBLE;
import static io.sourcetck.internal.plan.Step.Action.EVALUATE;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.PLAN;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.join;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.ability.StaleReads;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event.StoreChanged;
import java.util.List;

/** The store answers from an earlier state for a while. */
final class StaleReadsAbility {
  static final Ability<StaleReads> ABILITY =
      ability(StaleReads.class, Capability.STALE_READS)
          .changingTheStoreBy((fixture, step, on) -> begin(fixture, on));

  // spotless:off
  private static final List<List<Step>> AROUND_A_CALL = List.of(
      steps(append(2), POLL, BEGIN_STALE_READS, READ, END_TROUBLE),
      steps(append(2), POLL, PLAN, BEGIN_STALE_READS, EVALUATE, END_TROUBLE),
      steps(BATCH, append(2), BATCH, BEGIN_STALE_READS, BATCH, END_TROUBLE),
      steps(BATCH, append(2), BATCH, STOP, BEGIN_STALE_READS, BATCH, END_TROUBLE));
  // spotless:on

  static final Feature STALE_READS =
      feature("stale-reads", "a store that answers from an earlier state")
          .withRule(Rule.STALE_READ_IS_EXACT_OR_FAILS)
          // spotless:off
          .examples(
              direct("a stale batch", append(2), append(2), POLL, BEGIN_STALE_READS, READ, END_TROUBLE, append(1), DRAIN),
              direct("a stale poll", append(2), DRAIN, append(2), DRAIN, BEGIN_STALE_READS, BATCH, END_TROUBLE, append(1), DRAIN),
              direct("a stale first poll after a restart", append(2), DRAIN, append(2), DRAIN, Steps.RESTART, BEGIN_STALE_READS, BATCH, END_TROUBLE, append(1), DRAIN),
              direct("a stale replay", append(2), BATCH, append(2), POLL, GO_DOWN, BEGIN_STALE_READS, BATCH, END_TROUBLE, append(1), DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.MISHAP,
                      "stale-reads",
                      round -> round.hasACallDuring(BEGIN_STALE_READS))
                  .by(AROUND_A_CALL.stream().map(way -> join(way, steps(BATCH, STOP))).toList()))
          .being(BEGIN_STALE_READS)
          .cause(
              Family.LOST_ROWS,
              "A read that a lagging store answers with too few records passes for the whole range.")
          .cure("Fail or wait unless a read reaches the end of its range.")
          .cause(
              (anomaly, needs) ->
                  anomaly.family() == Family.EXTRA_ROWS || anomaly.family() == Family.WENT_BACK,
              "A poll passes on an old head that a lagging store gives it, so the offset goes back.")
          .cure("Never return an offset below the last one.")
          .build();

  private StaleReadsAbility() {}

  private static void begin(StaleReads fixture, StoreActions on) {
    on.make(
        new StoreChanged(BEGIN_STALE_READS, Effect.BEGINS_AN_OUTAGE),
        "beginStaleReads()",
        fixture::beginStaleReads);
    on.blockedCalls.releaseWith(on.store::endTrouble);
    on.store.endTroubleBy(
        END_TROUBLE,
        () -> {
          on.blockedCalls.releaseWith(null);
          on.calls.run("endStaleReads()", fixture::endStaleReads);
        });
  }
}
