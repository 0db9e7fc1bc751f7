package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.HOLD_TRANSACTIONS;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_NEWEST;
import static io.sourcetck.internal.plan.Steps.COMMIT_OLDEST;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.ROLL_BACK_NEWEST;
import static io.sourcetck.internal.plan.Steps.ROLL_BACK_OLDEST;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.begin;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;
import static java.util.stream.Collectors.toSet;

import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.RowDiff;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Round;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Begin;
import io.sourcetck.internal.plan.Step.EndTransaction;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.CallBlocked;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.RolledBack;
import io.sourcetck.internal.trace.Event.TransactionsHeld;
import io.sourcetck.internal.trace.Event.WriteBegan;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A write is open while the source is called, and may end after a later one. */
final class TransactionsAbility {
  private static final String STAY_BELOW_OPEN_WRITES =
      "Return only offsets that lie below every open write: ask the store for its oldest open transaction, or give records their position when they commit. No fixed delay is long enough.";

  static final String OPEN_ID = "open-transaction";

  static final Ability<Transactions> ABILITY =
      ability(Transactions.class, Capability.TRANSACTIONS)
          .playedBy(TransactionsAbility::play)
          .telling(
              TransactionsHeld.class,
              held -> "wait " + held.time().toMillis() + " ms (Settings.withTransactionHold)")
          .telling(
              CallBlocked.class, any -> "the source's next call waits for the open transactions");

  static final Feature TRANSACTION =
      feature("transaction", "an open transaction")
          .withRule(Rule.TRANSACTIONS_ARE_EXACT)
          // spotless:off
          .examples(
              direct("a transaction that is overtaken", begin(1), append(1), BATCH, COMMIT_OLDEST, DRAIN),
              direct("transactions that commit out of order", append(1), BATCH, begin(2), begin(1), begin(2), COMMIT_NEWEST, BATCH, COMMIT_OLDEST, COMMIT_AND_BATCH, COMMIT_OLDEST, reread(0, Reread.ALL), DRAIN),
              direct("a record between two open transactions", begin(1), append(1), begin(1), BATCH, COMMIT_OLDEST, DRAIN),
              direct("transactions that roll back", append(1), BATCH, begin(2), BATCH, append(1), BATCH, ROLL_BACK_OLDEST, BATCH, append(1), DRAIN, begin(1), ROLL_BACK_NEWEST, BATCH, RESTART_AND_REPLAY, append(1), DRAIN),
              direct("a transaction across restarts", append(1), BATCH, begin(1), append(2), COMMIT_AND_BATCH, CRASH, COMMIT_AND_BATCH, STOP, COMMIT_OLDEST, DRAIN),
              direct("a transaction that ends between poll and read", append(1), BATCH, begin(1), append(1), POLL, COMMIT_OLDEST, READ, CRASH, DRAIN))
          // spotless:on
          .composedAs(
              Choice.event(
                      OPEN_ID,
                      (round, event) -> event instanceof WriteBegan write && write.transaction())
                  .by(List.of(steps(begin(1), append(1)), steps(begin(3), append(2)))),
              Choice.event("overtaken-transaction", TransactionsAbility::isOvertaken)
                  .ledBy(begin(2), append(1))
                  .by(COMMIT_NEWEST),
              Choice.event("rollback", (round, event) -> event instanceof RolledBack)
                  .ledBy(begin(2), append(1))
                  .by(ROLL_BACK_NEWEST))
          // spotless:off
          .phrases(
              steps(begin(2), begin(1), begin(2), COMMIT_NEWEST, BATCH, COMMIT_OLDEST, COMMIT_AND_BATCH),
              steps(begin(2), BATCH, ROLL_BACK_NEWEST, BATCH),
              steps(begin(1), append(1), BATCH, BATCH, COMMIT_OLDEST))
          // spotless:on
          .occurringIn(TransactionsAbility::anyBeganIn)
          // The same records are appended where their transactions began.
          .removedBy(
              history ->
                  history
                      .dropping(step -> step instanceof EndTransaction || step == HOLD_TRANSACTIONS)
                      .changing(step -> step instanceof Begin begin ? append(begin.count()) : step))
          .witnessedBy(TransactionsAbility::overtakenIn)
          .cause(TransactionsAbility::offsetPassedAnOpenWrite)
          .cure(STAY_BELOW_OPEN_WRITES)
          .cause(
              (anomaly, needs) ->
                  anomaly.past().has(RolledBack.class)
                      && anomaly.symptom() == Symptom.OFFSET_STALLS,
              "The source does not get past the gap that a rollback leaves.")
          .cure("Ask the store which transactions are still open, and pass over every other gap.")
          .build();

  /** A transaction stays open for longer than a source may be prepared to wait. */
  static final Feature HELD_TRANSACTION =
      feature("held-transaction", "time to pass while it is open")
          .withRule(Rule.TRANSACTIONS_ARE_EXACT)
          // The first batch lets a source see the gap, in case its clock starts then.
          // spotless:off
          .examples(
              direct("a slow transaction", begin(1), append(1), BATCH, HOLD_TRANSACTIONS, BATCH, COMMIT_OLDEST, DRAIN))
          // spotless:on
          // On a slow machine, any transaction may have been open for that long.
          .occurringIn(TransactionsAbility::anyBeganIn)
          .dropping(HOLD_TRANSACTIONS)
          .witnessedAfter(TransactionsHeld.class)
          .cause(TransactionsAbility::offsetPassedAnOpenWrite)
          .cure(STAY_BELOW_OPEN_WRITES)
          .build();

  private TransactionsAbility() {}

  private static void play(Transactions fixture, Step step, StoreActions on) {
    if (step instanceof Begin begin) {
      on.store.transactions.begin(fixture, on.store.beginWrite(begin.count(), true));
    } else if (step instanceof EndTransaction end) {
      on.store.transactions.end(end.newest(), end.commits());
      on.store.reorganised();
    } else {
      on.store.transactions.hold();
    }
  }

  private static boolean anyBeganIn(Trace trace) {
    return trace.all(WriteBegan.class).anyMatch(WriteBegan::transaction);
  }

  private static boolean isOvertaken(Round round, Event event) {
    return event instanceof Appended commit
        && round
            .whole()
            .all(Appended.class)
            .takeWhile(earlier -> !earlier.equals(commit))
            .anyMatch(earlier -> earlier.lastId() > commit.lastId());
  }

  /** The transactions whose records arrived although a later write had ended before them. */
  private static long overtakenIn(Trace trace) {
    Set<Long> read = trace.idsRead();
    long newest = 0;
    long overtaken = 0;
    for (Appended write : trace.all(Appended.class).toList()) {
      overtaken += write.lastId() < newest && read.containsAll(write.ids()) ? 1 : 0;
      newest = Math.max(newest, write.lastId());
    }
    return overtaken;
  }

  private static Optional<String> offsetPassedAnOpenWrite(Anomaly anomaly, List<Feature> needs) {
    Trace past = anomaly.past();
    Set<Long> inTransactions =
        past.all(WriteBegan.class).flatMap(write -> write.ids().stream()).collect(toSet());
    List<Long> late = anomaly.wrongIds().stream().filter(inTransactions::contains).toList();
    if (late.isEmpty()
        || !anomaly.family().movesRows()
        || anomaly.family() == Family.EXTRA_ROWS
        || !offsetMovedWhileOpen(past, late.get(0))) {
      return Optional.empty();
    }
    String delay =
        needs.contains(HELD_TRANSACTION)
            ? " It takes a transaction that stays open for a while, so the source keeps clear of open writes only for a limited time."
            : "";
    return Optional.of(
        "The offset moved past a write that was still open, so "
            + RowDiff.name(late)
            + " became visible at or below an offset that had already been returned."
            + delay);
  }

  private static boolean offsetMovedWhileOpen(Trace trace, long id) {
    return trace
        .afterFirst(event -> event instanceof WriteBegan write && write.ids().contains(id))
        .all(Event.class)
        .takeWhile(event -> !(event instanceof Appended commit && commit.ids().contains(id)))
        .anyMatch(
            event -> (event instanceof Polled poll && poll.moved()) || event instanceof Delivered);
  }
}
