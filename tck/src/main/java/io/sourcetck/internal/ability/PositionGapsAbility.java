package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.each;

import io.sourcetck.ability.PositionGaps;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Limits;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.SkipPositions;
import io.sourcetck.internal.trace.Event.PositionsSkipped;

/** The store uses up positions without records. */
final class PositionGapsAbility {
  static final Ability<PositionGaps> ABILITY =
      ability(PositionGaps.class, Capability.POSITION_GAPS)
          .changingTheStoreBy(
              (fixture, step, on) -> skip(fixture, ((SkipPositions) step).count(), on))
          .telling(
              PositionsSkipped.class,
              gap -> "use up " + gap.count() + " positions without records");

  /** Longer than the pages of most stores. */
  private static final Step LONG_GAP = new SkipPositions(2000);

  static final Feature POSITION_GAP =
      feature("position-gap", "a gap in the positions")
          .withRule(Rule.POSITIONS_MAY_HAVE_GAPS)
          // spotless:off
          .examples(
              direct("a long gap", append(2), DRAIN, LONG_GAP, append(2), DRAIN),
              direct("gaps in a batch", new SkipPositions(3), append(2), LONG_GAP, append(2), BATCH, CRASH, new SkipPositions(1), BATCH, append(1), DRAIN))
          // spotless:on
          // Under a tiny limit each position may be a batch.
          .composedAs(
              Choice.event("position-gap", (round, event) -> event instanceof PositionsSkipped)
                  .by(each(new SkipPositions(3), LONG_GAP))
                  .never(Limits.TINY))
          .counting("a very long gap", 1, new SkipPositions(20_000), append(1))
          .occurringAs(PositionsSkipped.class)
          .removedBy(history -> history.dropping(SkipPositions.class::isInstance))
          .witnessedAfter(PositionsSkipped.class)
          .cause(
              Family.LOST_ROWS,
              "The source takes a stretch of positions without records for the end of its data.")
          .cure(
              "Ask the store for its next record, or for its end, and never take an empty page for the end.")
          .causeOfMovedRows("The source counts records where the store counts positions.")
          .cure(
              "Take each position from the store, and never work one out from a count of records.")
          .build();

  private PositionGapsAbility() {}

  private static void skip(PositionGaps fixture, int count, StoreActions on) {
    on.make(new PositionsSkipped(count), "skipPositions()", () -> fixture.skipPositions(count));
  }
}
