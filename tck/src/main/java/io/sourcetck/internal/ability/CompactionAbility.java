package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.COMPACT;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.ability.Compaction;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event.StoreChanged;

/** The store rewrites its files, or leaves holes in its positions. */
final class CompactionAbility {
  static final Ability<Compaction> ABILITY =
      ability(Compaction.class, Capability.COMPACTION)
          .changingTheStoreBy(
              (fixture, step, on) ->
                  on.make(
                      new StoreChanged(COMPACT, Effect.REWRITES), "compact()", fixture::compact));

  static final Feature COMPACTION =
      feature("compaction", "a compaction")
          // spotless:off
          .examples(
              direct("compaction", append(2), BATCH, append(2), append(1), COMPACT, BATCH, COMPACT, BATCH, append(2), BATCH, reread(0, Reread.ALL), COMPACT, CRASH, DRAIN),
              direct("compaction under a limit", new Limit(LimitSize.ONE), append(2), append(1), COMPACT, append(1), DRAIN, COMPACT, append(1), DRAIN))
          // spotless:on
          .composedAs(Choice.event("compaction", COMPACT))
          .phrases(steps(COMPACT, BATCH, reread(0, Reread.ALL)))
          .being(COMPACT)
          .cause(
              Family.EXTRA_ROWS,
              "The source takes what a compaction leaves behind, rewritten files or holes in positions, for more records.")
          .cure(
              "Deliver each record from the change that added it, and pass over positions that add none.")
          .build();

  private CompactionAbility() {}
}
