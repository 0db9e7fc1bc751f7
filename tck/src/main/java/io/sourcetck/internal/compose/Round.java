package io.sourcetck.internal.compose;

import io.sourcetck.internal.model.OwedRows;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Committed;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.FiniteRunStarted;
import io.sourcetck.internal.trace.Event.MovedToAnotherNode;
import io.sourcetck.internal.trace.Event.PlannedByQuery;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.PolledByQuery;
import io.sourcetck.internal.trace.Event.ReplayDue;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.TaskPaused;
import io.sourcetck.internal.trace.Event.TriggerEnded;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a trace shows of one backlog of records, from the end of one drain to the end of the next.
 *
 * @param whole the trace up to the round's end
 * @param from the place of the round's first event
 */
public record Round(Trace whole, int from) {
  /**
   * The rounds in which rows were at stake: new ones arrived, or a call failed while they were due.
   */
  static List<Round> allIn(Trace trace) {
    List<Round> rounds = new ArrayList<>();
    int from = 0;
    for (int at = 0; at < trace.size(); at++) {
      if (trace.event(at) instanceof DrainEnded || at == trace.size() - 1) {
        rounds.add(new Round(trace.upTo(at), from));
        from = at + 1;
      }
    }
    return rounds.stream().filter(Round::hadRowsAtStake).toList();
  }

  private boolean hadRowsAtStake() {
    return !before().idsRead().containsAll(own().idsRead())
        || (own().has(Failed.class) && !OwedRows.after(whole).awaited().isEmpty());
  }

  /** The round's own events. */
  public Trace own() {
    return whole.after(from - 1);
  }

  public Trace before() {
    return whole.upTo(from - 1);
  }

  /** Whether the instance that ran last was started in this way. */
  public boolean started(Predicate<Starting> how) {
    return whole.last(Starting.class).filter(how).isPresent();
  }

  /**
   * A query that ends by itself counts. A restart that only follows a failure is the source's
   * answer, and does not.
   */
  boolean restarts() {
    return has(event -> event instanceof MovedToAnotherNode || event instanceof FiniteRunStarted)
        || placesOf(event -> event instanceof Stopped && !event.equals(Stopped.FOR_A_NEW_START))
            .anyMatch(stop -> callBefore(stop).filter(Failed.class::isInstance).isEmpty());
  }

  /** The places of such events of its own that came before a batch with rows, or a failure. */
  public IntStream placesOf(Predicate<Event> condition) {
    int last = whole.lastIndexOf(event -> isOutcome(event) && !isEmptyBatch(event));
    return IntStream.range(from, last).filter(at -> condition.test(whole.event(at)));
  }

  public boolean has(Predicate<Event> condition) {
    return placesOf(condition).findAny().isPresent();
  }

  /** Whether the source was called between this change of the store and the next. */
  public boolean hasACallDuring(Action beginning) {
    return placesOf(event -> event instanceof StoreChanged change && change.action() == beginning)
        .anyMatch(
            at ->
                whole
                    .after(at)
                    .all(Event.class)
                    .takeWhile(event -> !(event instanceof StoreChanged))
                    .anyMatch(Round::isOfTheSource));
  }

  /** Whether the very next batch after this place held rows, or a call failed before it. */
  public boolean nextBatchCounts(int at) {
    return whole
        .after(at)
        .all(Event.class)
        .filter(Round::isOutcome)
        .limit(1)
        .anyMatch(next -> !isEmptyBatch(next));
  }

  /** Whether the next instance after this place began with a replay that had rows at stake. */
  public boolean replaysAfter(int at) {
    Trace next = whole.after(at).afterFirst(Starting.class::isInstance);
    return next.size() > 0 && next.event(0) instanceof ReplayDue && nextBatchCounts(at);
  }

  /** The last call of the source before this place, or whatever else it was doing then. */
  public Optional<Event> callBefore(int at) {
    int last = whole.upTo(at - 1).lastIndexOf(Round::isOfTheSource);
    return last < 0 ? Optional.empty() : Optional.of(whole.event(last));
  }

  public Optional<Event> callAfter(int at) {
    return whole.after(at).all(Event.class).filter(Round::isOfTheSource).findFirst();
  }

  /** Whether it is a batch that held rows. */
  public static boolean gaveRows(Event event) {
    return (event instanceof Evaluated || event instanceof Delivered) && !isEmptyBatch(event);
  }

  private static boolean isEmptyBatch(Event event) {
    return (event instanceof Evaluated read && read.rows().prints().isEmpty())
        || (event instanceof Delivered batch && batch.rows().prints().isEmpty());
  }

  private static boolean isOutcome(Event event) {
    return event instanceof Evaluated || event instanceof Delivered || event instanceof Failed;
  }

  public static boolean isOfTheSource(Event event) {
    return isOutcome(event)
        || Stream.of(
                Starting.class,
                Stopped.class,
                Polled.class,
                PolledByQuery.class,
                Committed.class,
                Requested.class,
                PlannedByQuery.class,
                TaskPaused.class,
                TriggerEnded.class)
            .anyMatch(type -> type.isInstance(event));
  }
}
