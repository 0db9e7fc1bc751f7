package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.CLOSE_PARTITION;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.REMOVE_PARTITION;
import static io.sourcetck.internal.plan.Step.Action.SPLIT_PARTITION;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;

import io.sourcetck.ability.Resharding;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Commits;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event.StoreChanged;
import java.util.List;
import java.util.stream.Stream;

/** Partitions that come to an end, as shards do. */
final class ReshardingAbility {
  static final Ability<Resharding> ABILITY =
      ability(Resharding.class, Capability.RESHARDING).changingTheStoreBy(ReshardingAbility::play);

  /** A partition gets no more records, and others may take its place. */
  static final Feature CLOSED_PARTITION =
      feature("closed-partition", "a partition that closes or splits")
          .withRule(Rule.PARTITIONS_MAY_END)
          .examples(
              Stream.of(CLOSE_PARTITION, SPLIT_PARTITION)
                  .flatMap(ReshardingAbility::endingWith)
                  .toList())
          .composedAs(Choice.event("closed-partition", CLOSE_PARTITION, SPLIT_PARTITION))
          .being(CLOSE_PARTITION, SPLIT_PARTITION)
          .unwitnessedIf("Each method of the fixture's Resharding returned false every time.")
          .cause(
              Family.LOST_ROWS,
              "The source leaves a closed partition before its last record, or does not read its successors from their first.")
          .cure("Read a closed partition to its end, and each new one from its beginning.")
          .cause(
              Family.EXTRA_ROWS,
              "The source forgets how far it has read a closed partition, and reads it again.")
          .cure("Keep a closed partition in the offset for as long as the store lists it.")
          .build();

  /** A partition vanishes once Spark has committed all of its records. */
  static final Feature REMOVED_PARTITION =
      feature("removed-partition", "a partition that vanishes once it is read")
          .withRule(Rule.PARTITIONS_MAY_END)
          .implying(CLOSED_PARTITION, Commits.COMMIT)
          // spotless:off
          .examples(
              direct("a partition vanishes", append(4), SPLIT_PARTITION, DRAIN, COMMIT, REMOVE_PARTITION, append(4), DRAIN),
              direct("a partition vanishes before a replay", append(4), CLOSE_PARTITION, DRAIN, append(3), COMMIT_AND_BATCH, REMOVE_PARTITION, CRASH, append(3), DRAIN))
          // spotless:on
          .composedAs(
              Choice.event("removed-partition", REMOVE_PARTITION)
                  .after(
                      append(2),
                      CLOSE_PARTITION,
                      SPLIT_PARTITION,
                      DRAIN,
                      append(1),
                      COMMIT_AND_BATCH))
          .being(REMOVE_PARTITION)
          .cause(
              "The source relies on a partition that it has read to its end, or on that partition's place among the others.")
          .cure(
              "Name each partition in the offset by its own id, and pass over one that is gone if the offset had reached its end.")
          .build();

  private ReshardingAbility() {}

  private static void play(Resharding fixture, Step step, StoreActions on) {
    if (step == CLOSE_PARTITION) {
      on.offer(
          new StoreChanged(CLOSE_PARTITION, Effect.NONE),
          "closePartition()",
          fixture::closePartition);
    } else if (step == SPLIT_PARTITION) {
      on.offer(
          new StoreChanged(SPLIT_PARTITION, Effect.NONE),
          "splitPartition()",
          fixture::splitPartition);
    } else if (on.hasCommitted()) {
      List<Long> done = on.doneWith();
      if (on.offer(
          new StoreChanged(REMOVE_PARTITION, Effect.REWRITES),
          "removePartition()",
          () -> fixture.removePartition(done))) {
        on.store.keys.forget(done);
      }
    }
    on.partitionsChanged();
  }

  private static Stream<History> endingWith(Step end) {
    // spotless:off
    return Stream.of(
        direct("a partition ends with a backlog", append(2), BATCH, append(4), end, append(4), DRAIN),
        direct("partitions end around a replay", append(4), BATCH, end, CRASH, BATCH, append(4), end, append(4), BATCH, CRASH, reread(0, Reread.ALL), DRAIN),
        direct("a partition ends under a limit", new Limit(LimitSize.ONE), append(4), BATCH, end, append(3), DRAIN));
    // spotless:on
  }
}
