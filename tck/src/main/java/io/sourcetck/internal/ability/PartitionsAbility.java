package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.ADD_PARTITION;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.ability.Partitions;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event.StoreChanged;

/** The store grows a partition. */
final class PartitionsAbility {
  static final Ability<Partitions> ABILITY =
      ability(Partitions.class, Capability.PARTITIONS)
          .changingTheStoreBy(
              (fixture, step, on) -> {
                on.make(
                    new StoreChanged(ADD_PARTITION, Effect.NONE),
                    "addPartition()",
                    fixture::addPartition);
                on.partitionsChanged();
              });

  static final Feature NEW_PARTITION =
      feature("new-partition", "a new partition")
          .withRule(Rule.PARTITIONS_MAY_GROW)
          // spotless:off
          .examples(
              direct("a new partition in a running query", append(2), BATCH, ADD_PARTITION, append(3), DRAIN),
              direct("new partitions", append(2), BATCH, ADD_PARTITION, BATCH, append(3), append(3), BATCH, ADD_PARTITION, append(3), append(1), append(1), CRASH, BATCH, reread(0, Reread.ALL), DRAIN),
              direct("new partitions under a limit", new Limit(LimitSize.ONE), append(3), BATCH, ADD_PARTITION, append(2), DRAIN))
          // spotless:on
          .composedAs(Choice.event("new-partition", ADD_PARTITION))
          .phrases(steps(ADD_PARTITION, BATCH))
          .counting("many partitions", 11, ADD_PARTITION, append(13), BATCH)
          .being(ADD_PARTITION)
          .build();

  private PartitionsAbility() {}
}
