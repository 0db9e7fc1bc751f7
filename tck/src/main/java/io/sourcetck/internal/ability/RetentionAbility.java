package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.BEGIN_OUTAGE;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.EXPIRE_COMMITTED;
import static io.sourcetck.internal.plan.Step.Action.EXPIRE_OLDEST;
import static io.sourcetck.internal.plan.Step.Action.EXPIRE_UNREAD;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.PROBE_STORE;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.ability.Retention;
import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.execute.guard.FixtureCalls;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Basics;
import io.sourcetck.internal.feature.Commits;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.model.OwedRows;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.ExpiryConfirmed;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.StartChosen;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.StoreProbed;
import io.sourcetck.internal.trace.Trace;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The store drops its oldest records. */
final class RetentionAbility {
  static final Ability<Retention> ABILITY =
      ability(Retention.class, Capability.RETENTION)
          .revealing(Capability.TOLERATED_LOSS, RetentionAbility::toleratesLoss)
          .changingTheStoreBy(RetentionAbility::play);

  private static final Step[] A_COMMIT = {append(2), DRAIN, append(1), COMMIT_AND_BATCH};

  /** Spark has committed them. */
  static final Feature COMMITTED_EXPIRY =
      feature("committed-expiry", "the expiry of committed records")
          .withRule(Rule.RETENTION_OF_COMMITTED)
          .implying(Commits.COMMIT)
          // spotless:off
          .examples(
              direct("a replay from an expired start", append(2), BATCH, append(2), COMMIT_AND_BATCH, EXPIRE_COMMITTED, CRASH, DRAIN),
              direct("committed data expires", append(2), BATCH, append(2), COMMIT_AND_BATCH, EXPIRE_COMMITTED, append(2), BATCH, RESTART_AND_REPLAY, COMMIT, EXPIRE_COMMITTED, BATCH, RESTART, BATCH, append(1), DRAIN, PROBE_STORE))
          // spotless:on
          .composedAs(Choice.event("committed-expiry", EXPIRE_COMMITTED).after(A_COMMIT))
          .phrases(steps(POLL, COMMIT, EXPIRE_COMMITTED, BATCH, RESTART, BATCH))
          .occurringIn(past -> past.has(EXPIRE_COMMITTED) || past.has(EXPIRE_UNREAD))
          .dropping(EXPIRE_COMMITTED, EXPIRE_UNREAD, PROBE_STORE)
          .witnessedBy(
              trace ->
                  hasLostItsOldest(trace) ? trace.since(EXPIRE_COMMITTED).batchesWithRows() : 0)
          .unwitnessedIf(
              "A new stream still read the oldest record after the fixture's expire() had been told to remove it, so nothing expired. If the store keeps rows and expires only history, let the fixture's goneAmong() say what went.")
          .cause(
              "The source relies on records at or below the last commit, which the store may drop.")
          .cure(
              "Use positions that stay put when old records go, and never open a record that has been committed.")
          .build();

  /** The stream has not read them. */
  static final Feature UNREAD_EXPIRY =
      feature("unread-expiry", "the expiry of unread records")
          .withRule(Rule.RETENTION_OF_UNREAD)
          .implying(COMMITTED_EXPIRY)
          // spotless:off
          .examples(
              direct("unread data expires", append(2), BATCH, COMMIT, append(2), append(2), EXPIRE_UNREAD, DRAIN),
              direct("a whole batch expires", append(2), BATCH, COMMIT, append(2), POLL, EXPIRE_UNREAD, READ, DRAIN),
              direct("part of the first batch expires before its replay", append(2), append(2), POLL, GO_DOWN, EXPIRE_UNREAD, DRAIN),
              direct("the first record expires after a batch on the empty store", BATCH, COMMIT, append(1), append(1), EXPIRE_UNREAD, DRAIN),
              direct("polled data expires", append(2), BATCH, COMMIT, append(2), append(2), POLL, EXPIRE_UNREAD, CRASH, DRAIN))
          // spotless:on
          .composedAs(
              Choice.event("unread-expiry", EXPIRE_UNREAD)
                  .after(A_COMMIT)
                  .ledBy(append(2))
                  .last()
                  .onlyIf(offered -> !offered.contains(Capability.TOLERATED_LOSS)),
              Choice.event("tolerated-expiry", EXPIRE_UNREAD)
                  .ledBy(append(2))
                  .onlyIf(offered -> offered.contains(Capability.TOLERATED_LOSS)))
          .occurringIn(past -> past.has(EXPIRE_UNREAD))
          // The committed records still go, so that a fault which needs only that is named for it.
          .removedBy(
              history -> history.changing(step -> step == EXPIRE_UNREAD ? EXPIRE_COMMITTED : step))
          .witnessedBy(trace -> metALoss(trace) ? 1 : 0)
          .unwitnessedIf(
              "Unread records still arrived after the fixture's expire() had been told to remove them, so the source never met a loss.")
          .cause(
              (anomaly, needs) ->
                  anomaly.symptom() == Symptom.THROWN && toleratedALoss(anomaly.past()),
              "The source fails on records that have expired, although the fixture says that it is set up to skip them.")
          .cure("Where the user has chosen to tolerate loss, read each record that is left once.")
          .cause(
              (anomaly, needs) -> losesOnlyRowsThatAreLeft(anomaly),
              "The missing rows have not expired. The source loses its place when older records go, and raises no error.")
          .cause(
              (anomaly, needs) ->
                  anomaly.family() == Family.LOST_ROWS && !toleratedALoss(anomaly.past()),
              "The source passes over records that expired unread, and raises no error.")
          .cure("Check whether the store still holds the whole range, and throw if it does not.")
          .build();

  /** No query has seen the store yet. */
  static final Feature PAST_EXPIRY =
      feature("past-expiry", "the expiry of records before the first start")
          .withRule(Rule.RETENTION_BEFORE_THE_START)
          .implying(Basics.FIRST_BATCH)
          .composedAs(
              Choice.of(
                      Dimension.PAST,
                      "past-expiry",
                      round -> round.whole().beforeTheFirstStart().has(EXPIRE_OLDEST))
                  .by(append(2), append(2), EXPIRE_OLDEST))
          .being(EXPIRE_OLDEST)
          .witnessedBy(trace -> beganBehindAnExpiry(trace) ? trace.batchesWithRows() : 0)
          .unwitnessedIf(
              "No new query met a store whose oldest records had expired. The standard profile brings that about, if the fixture's expire() removes them.")
          .cause("The source takes it for granted that a store still has its very first record.")
          .cure(
              "Let a new query begin at the oldest record that the store still has, and save that position under the metadata path.")
          .build();

  private RetentionAbility() {}

  private static void play(Retention fixture, Step step, StoreActions on) {
    if (step == EXPIRE_UNREAD) {
      expireUnread(fixture, on);
    } else if (step == EXPIRE_COMMITTED) {
      expire(fixture, on.doneWith(), on, RetentionAbility::ofCommitted);
    } else if (!on.loader.hasBegun()) {
      on.store.commitTransactions();
      expire(
          fixture,
          on.store.recordsBeforeTheNewestWrite(),
          on,
          gone ->
              new StoreChanged(EXPIRE_OLDEST, Effect.FREES_RECORDS, withDeletesAmong(gone, on)));
    }
  }

  private static boolean toleratesLoss(Retention fixture, FixtureCalls calls) {
    return calls.call("toleratesLoss()", fixture::toleratesLoss);
  }

  private static StoreChanged ofCommitted(List<Long> gone) {
    return new StoreChanged(EXPIRE_COMMITTED, Effect.REWRITES, gone);
  }

  /**
   * Expires everything up to the end of the oldest append that has not arrived. Before a commit,
   * None could fairly mean "the oldest record that is left", so then only a stream that tolerates
   * loss meets this.
   */
  private static void expireUnread(Retention fixture, StoreActions on) {
    on.store.commitTransactions();
    SortedSet<Long> awaited = on.recorder.owedRows.awaited();
    boolean tolerated = toleratesLoss(fixture, on.calls);
    if (!awaited.isEmpty() && (tolerated || on.hasCommitted())) {
      Set<Long> done = Set.copyOf(on.doneWith());
      Effect effect = tolerated ? Effect.FREES_RECORDS : Effect.LOSES_RECORDS;
      expire(
          fixture,
          on.store.recordsThroughWriteOf(awaited.first()),
          on,
          gone ->
              done.containsAll(gone)
                  ? ofCommitted(gone)
                  : new StoreChanged(EXPIRE_UNREAD, effect, withDeletesAmong(gone, on)));
    }
  }

  /** A delete that lies between two expired records has expired with them. */
  private static List<Long> withDeletesAmong(List<Long> gone, StoreActions on) {
    long last = gone.stream().reduce(0L, Math::max);
    return Stream.concat(
            gone.stream(), on.store.keys.idsOfDeletes().stream().filter(id -> id < last))
        .sorted()
        .toList();
  }

  private static void expire(
      Retention fixture,
      List<Long> ids,
      StoreActions on,
      Function<List<Long>, StoreChanged> eventFor) {
    if (ids.isEmpty()) {
      return;
    }
    on.store.settle();
    on.calls.run("expire()", () -> fixture.expire(ids));
    Optional<List<Long>> said = on.calls.call("goneAmong()", () -> fixture.goneAmong(ids));
    List<Long> gone = said.orElse(ids).stream().distinct().sorted().toList();
    if (!Set.copyOf(ids).containsAll(gone)) {
      throw RunProblem.fixture(
          "The fixture's goneAmong() named a record that expire() was not given. Expire no other records.");
    }
    on.store.keys.forget(ids);
    // A store that kept every record may still have dropped something else.
    on.happened(eventFor.apply(gone));
    if (said.isPresent() && !gone.isEmpty()) {
      on.recorder.add(new ExpiryConfirmed());
    }
  }

  /** Whether the fixture or a new stream showed that records went. */
  private static boolean hasLostItsOldest(Trace trace) {
    return trace.has(ExpiryConfirmed.class)
        || trace
            .all(Appended.class)
            .limit(1)
            .anyMatch(
                oldest ->
                    trace
                        .all(StoreProbed.class)
                        .anyMatch(probe -> !probe.ids().contains(oldest.firstId())));
  }

  private static boolean metALoss(Trace trace) {
    boolean refused = trace.since(EXPIRE_UNREAD).has(Failed.class) && !trace.has(BEGIN_OUTAGE);
    return refused
        || (skipsWhatWentIn(trace, EXPIRE_UNREAD)
            && OwedRows.after(trace).unread().isEmpty()
            && trace.since(EXPIRE_UNREAD).has(DrainEnded.class));
  }

  /** A stream with a start of its own would have left those records out anyway. */
  private static boolean beganBehindAnExpiry(Trace trace) {
    return trace.beforeTheFirstStart().has(ExpiryConfirmed.class)
        || (skipsWhatWentIn(trace, EXPIRE_OLDEST)
            && !trace.has(StartChosen.class)
            && trace.all(Starting.class).noneMatch(Starting::latest));
  }

  private static boolean skipsWhatWentIn(Trace trace, Action expiry) {
    return trace
        .all(StoreChanged.class)
        .anyMatch(
            change ->
                change.action() == expiry
                    && change.lossTolerated()
                    && !trace.idsRead().containsAll(change.ids()));
  }

  private static boolean losesOnlyRowsThatAreLeft(Anomaly anomaly) {
    return anomaly.family() == Family.LOST_ROWS
        && !toleratedALoss(anomaly.past())
        && anomaly
            .past()
            .all(StoreChanged.class)
            .filter(change -> change.action() == EXPIRE_UNREAD)
            .allMatch(expiry -> Collections.disjoint(expiry.ids(), anomaly.missing()));
  }

  private static boolean toleratedALoss(Trace past) {
    return past.all(StoreChanged.class)
        .anyMatch(change -> change.action() == EXPIRE_UNREAD && change.lossTolerated());
  }
}
