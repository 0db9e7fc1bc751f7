package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.BEGIN_OUTAGE;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.END_OUTAGE;
import static io.sourcetck.internal.plan.Step.Action.EVALUATE;
import static io.sourcetck.internal.plan.Step.Action.IN_NEXT_TASK;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.PLAN;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.batch;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.join;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.ability.Outages;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.model.OwedRows;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Trace;
import java.util.List;

/** The store fails for a while. */
final class OutagesAbility {
  static final Ability<Outages> ABILITY =
      ability(Outages.class, Capability.OUTAGES).changingTheStoreBy(OutagesAbility::play);

  /** One outage around each kind of call. */
  // spotless:off
  private static final List<List<Step>> AROUND_A_CALL = List.of(
      steps(BEGIN_OUTAGE, BATCH, END_OUTAGE),
      steps(POLL, BEGIN_OUTAGE, PLAN, END_OUTAGE, EVALUATE),
      steps(POLL, PLAN, BEGIN_OUTAGE, EVALUATE, END_OUTAGE),
      steps(POLL, IN_NEXT_TASK, BEGIN_OUTAGE, READ, END_OUTAGE),
      steps(BATCH, append(2), POLL, BEGIN_OUTAGE, COMMIT, END_OUTAGE, READ),
      steps(POLL, GO_DOWN, BEGIN_OUTAGE, POLL, END_OUTAGE));
  // spotless:on

  static final Feature OUTAGE =
      feature("outage", "an outage of the store")
          .withRule(Rule.OUTAGE_IS_EXACT_OR_FAILS)
          // spotless:off
          .examples(
              direct("an outage at a poll", append(2), BATCH, append(2), BATCH, BEGIN_OUTAGE, BATCH, END_OUTAGE, BATCH, append(3), BEGIN_OUTAGE, BATCH, END_OUTAGE, DRAIN),
              direct("an outage while a batch is planned", append(2), BATCH, append(2), POLL, BEGIN_OUTAGE, PLAN, END_OUTAGE, EVALUATE, DRAIN),
              direct("an outage in a batch", append(12), batch(Evaluation.LATE), BEGIN_OUTAGE, EVALUATE, append(12), POLL, BEGIN_OUTAGE, READ, RESTART_AND_REPLAY, DRAIN))
          // spotless:on
          // A source that gets through the outage has one more batch in the same instance.
          .composedAs(
              Choice.of(Dimension.MISHAP, "an-outage", round -> round.hasACallDuring(BEGIN_OUTAGE))
                  .by(
                      AROUND_A_CALL.stream()
                          .map(outage -> join(outage, steps(BATCH, STOP)))
                          .toList()))
          .phrases(steps(BEGIN_OUTAGE, BATCH, END_OUTAGE), steps(BEGIN_OUTAGE, reread(0, 1), CRASH))
          .occurringIn(past -> past.has(BEGIN_OUTAGE))
          .dropping(BEGIN_OUTAGE)
          .witnessedBy(trace -> trace.has(BEGIN_OUTAGE) ? callsThatNoticed(trace) : 0)
          .unwitnessedIf(
              "No call failed or saw less while the store was meant to be down. Check that the fixture's beginOutage() reaches the connection that the source uses.")
          .cause(
              Family.LOST_ROWS,
              "A failure of the store makes the source pass over records, where it should fail and read them later.")
          .cure(
              "Let the failure reach Spark with the source's state unchanged. Spark retries the task or the batch.")
          .cause(
              Family.EXTRA_ROWS,
              "A failure of the store makes the source go back over records that it has already read.")
          .cure(
              "Let the failure reach Spark with the source's state unchanged. Spark retries the task or the batch.")
          .build();

  private OutagesAbility() {}

  private static void play(Outages fixture, Step step, StoreActions on) {
    if (step == END_OUTAGE) {
      on.store.endTrouble();
    } else if (!on.store.inOutage()) {
      on.make(
          new StoreChanged(BEGIN_OUTAGE, Effect.BEGINS_AN_OUTAGE),
          "beginOutage()",
          fixture::beginOutage);
      on.store.endTroubleBy(END_OUTAGE, () -> on.calls.run("endOutage()", fixture::endOutage));
    }
  }

  /** The calls that failed in an outage, and the polls that did not see new records in one. */
  private static long callsThatNoticed(Trace trace) {
    OwedRows state = new OwedRows();
    long changed = 0;
    for (Event event : trace.all(Event.class).toList()) {
      state.accept(event);
      boolean blind =
          event instanceof Polled poll
              && !poll.moved()
              && !state.awaited().isEmpty()
              && state.awaited().last() > poll.previous().lastId();
      changed += state.inOutage() && (blind || event instanceof Failed) ? 1 : 0;
    }
    return changed;
  }
}
