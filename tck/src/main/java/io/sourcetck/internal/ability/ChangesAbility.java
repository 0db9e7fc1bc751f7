package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.COMPACT;
import static io.sourcetck.internal.plan.Step.Action.DELETE_NEWEST;
import static io.sourcetck.internal.plan.Step.Action.DELETE_OLDEST;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.UPDATE_NEWEST;
import static io.sourcetck.internal.plan.Step.Action.UPDATE_OLDEST;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.steps;
import static java.util.stream.Collectors.toSet;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Changes.Delivery;
import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Changed;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.Failed;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Records are updated and deleted. */
final class ChangesAbility {
  private static final String READ_THE_CHANGES =
      "Give each change a position of its own, in the order of its key, and read a range from the changes in it. Check that the fixture's delivery() says what the stream promises.";

  static final Ability<Changes> ABILITY =
      ability(Changes.class, Capability.CHANGES).changingTheStoreBy(ChangesAbility::play);

  /** A record is updated or deleted. {@link #DELETE} holds what only a delete brings. */
  static final Feature CHANGE =
      feature("change", "a change of a record")
          .withRule(Rule.CHANGES_ARE_EXACT)
          // spotless:off
          .examples(
              direct("an update of a record that was read", append(3), BATCH, UPDATE_NEWEST, BATCH, append(1), DRAIN),
              direct("updates within one batch", append(2), UPDATE_NEWEST, UPDATE_NEWEST, BATCH, append(1), UPDATE_NEWEST, UPDATE_OLDEST, UPDATE_OLDEST, DRAIN),
              direct("updates around a replay", append(1), BATCH, append(2), POLL, UPDATE_NEWEST, READ, UPDATE_OLDEST, CRASH, COMMIT_AND_BATCH, UPDATE_NEWEST, CRASH, DRAIN),
              direct("updates under a limit", new Limit(LimitSize.ONE), append(2), UPDATE_NEWEST, UPDATE_OLDEST, UPDATE_NEWEST, DRAIN),
              direct("updates around a compaction", append(2), BATCH, UPDATE_NEWEST, BATCH, UPDATE_NEWEST, append(1), COMPACT, CRASH, BATCH, UPDATE_OLDEST, COMPACT, DRAIN))
          // spotless:on
          .composedAs(
              Choice.event(
                      "update",
                      (round, event) -> event instanceof Changed change && !change.deletes())
                  .by(
                      List.of(
                          steps(UPDATE_NEWEST),
                          steps(UPDATE_OLDEST),
                          steps(UPDATE_NEWEST, UPDATE_OLDEST, UPDATE_NEWEST))))
          .counting("many updates of one key", 12, UPDATE_NEWEST)
          .occurringAs(Changed.class)
          // A record of a new key takes the place of each change.
          .removedBy(
              history ->
                  history.changing(
                      step ->
                          Steps.UPDATES.contains(step) || Steps.DELETES.contains(step)
                              ? append(1)
                              : step))
          // The drains that followed a change, and the errors with which a stream stopped at one.
          .witnessedBy(
              trace ->
                  trace
                      .afterFirst(Changed.class::isInstance)
                      .all(Event.class)
                      .filter(event -> event instanceof DrainEnded || event instanceof Failed)
                      .count())
          .cause(ChangesAbility::causeOfAChange)
          .cure(READ_THE_CHANGES)
          .build();

  /** A record is deleted, with its key. As a witness, that counts as a change. */
  static final Feature DELETE =
      feature("delete", "a delete")
          .withRule(Rule.CHANGES_ARE_EXACT)
          .implying(CHANGE)
          // spotless:off
          .examples(
              direct("deletes of records that were read", append(3), BATCH, DELETE_OLDEST, BATCH, DELETE_NEWEST, DRAIN, append(1), DRAIN),
              direct("deletes around a replay", append(1), BATCH, append(3), DELETE_NEWEST, BATCH, DELETE_NEWEST, CRASH, append(1), DRAIN),
              direct("an update and a delete of one key", append(2), BATCH, UPDATE_NEWEST, DELETE_NEWEST, append(1), DRAIN),
              direct("a delete of the only record", append(1), BATCH, DELETE_NEWEST, BATCH, RESTART, append(1), DRAIN))
          // spotless:on
          .composedAs(
              Choice.event(
                      "delete",
                      (round, event) -> event instanceof Changed change && change.deletes())
                  .by(
                      List.of(
                          steps(DELETE_NEWEST),
                          steps(DELETE_OLDEST),
                          steps(UPDATE_NEWEST, DELETE_NEWEST))))
          .occurringIn(past -> past.all(Changed.class).anyMatch(Changed::deletes))
          // An update keeps all but the delete itself, so that a fault of any change is named once.
          .removedBy(
              history ->
                  history.changing(
                      step ->
                          Steps.DELETES.contains(step)
                              ? Steps.UPDATES.get(Steps.DELETES.indexOf(step))
                              : step))
          .cause(
              (anomaly, needs) ->
                  anomaly.family() == Family.LOST_ROWS
                      && deletesIn(anomaly).containsAll(anomaly.missing()),
              "The stream gives no row for a delete.")
          .cure(
              "Give a row for each delete, or let the fixture's delivery() promise less. Check that its retracts() knows such a row.")
          .cause(ChangesAbility::causeOfAChange)
          .cure(READ_THE_CHANGES)
          .cause(
              (anomaly, needs) ->
                  anomaly.family() == Family.LOST_ROWS
                      && Collections.disjoint(deletesIn(anomaly), anomaly.missing()),
              "A delete makes the source pass over other records, as it does when positions are counts.")
          .cure("Use positions that a delete does not move.")
          .build();

  private ChangesAbility() {}

  private static void play(Changes fixture, Step step, StoreActions on) {
    on.store.settle();
    if (on.store.keys.isEmpty()) {
      return;
    }
    boolean deletes = Steps.DELETES.contains(step);
    boolean newest = step == UPDATE_NEWEST || step == DELETE_NEWEST;
    Delivery delivery = on.calls.call("delivery()", fixture::delivery);
    Changed change =
        on.store.keys.change(newest, on.store.takeIdOfChange(!deletes), deletes, delivery);
    on.recorder.add(change);
    if (deletes) {
      on.calls.run("delete()", () -> fixture.delete(change.id()));
    } else {
      on.calls.run("update()", () -> fixture.update(change.id(), change.changeId()));
    }
    on.store.reorganised();
  }

  private static Set<Long> deletesIn(Anomaly anomaly) {
    return anomaly
        .past()
        .all(Changed.class)
        .filter(Changed::deletes)
        .map(Changed::changeId)
        .collect(toSet());
  }

  private static Optional<String> causeOfAChange(Anomaly anomaly, List<Feature> needs) {
    List<Changed> changes = anomaly.past().all(Changed.class).toList();
    Predicate<Long> isVersion = id -> changes.stream().anyMatch(change -> change.changeId() == id);
    Predicate<Long> wasChanged = id -> changes.stream().anyMatch(change -> change.id() == id);
    if (anomaly.symptom() == Symptom.CHANGES_OUT_OF_ORDER) {
      return Optional.of(
          "The changes of one key are not read in the order in which they were made.");
    } else if (anomaly.symptom() == Symptom.ROWS_IN_TWO_BATCHES
        && anomaly.extra().stream().noneMatch(isVersion.or(wasChanged))) {
      return Optional.of(
          "A change makes records arrive again that it did not touch, as when a rewritten file is taken for a new one.");
    } else if (anomaly.symptom() == Symptom.ROWS_PAST_THE_END
        && anomaly.extra().stream().allMatch(isVersion)) {
      return Optional.of(
          "The batch gives a key's version of now, and not the one that its range covers.");
    } else if (anomaly.family() == Family.LOST_ROWS
        && anomaly.missing().stream().allMatch(wasChanged)) {
      return Optional.of(
          "A record that has been changed can no longer be read, although the stream promises it.");
    }
    return Optional.of("The source does not see an update as something new to deliver.")
        .filter(
            any ->
                anomaly.family() == Family.LOST_ROWS
                    && anomaly.missing().stream().allMatch(isVersion));
  }
}
