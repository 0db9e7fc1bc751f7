package io.sourcetck.internal.execute.context;

import io.sourcetck.internal.model.Excuses;
import io.sourcetck.internal.model.OwedRows;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.Changed;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.PolledByQuery;
import io.sourcetck.internal.trace.Event.PositionsSkipped;
import io.sourcetck.internal.trace.Event.RolledBack;
import io.sourcetck.internal.trace.Event.StartChosen;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.WriteBegan;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.internal.trace.Transcript;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the events of one history, each under the step that caused it. */
public final class Recorder {
  /** What the source owes after the events so far. */
  public final OwedRows owedRows = new OwedRows();

  /** Which errors would be right after the events so far. */
  public final Excuses excuses = new Excuses();

  private final List<Trace.Entry> entries = new ArrayList<>();
  private final List<Transcript.Line> lines = new ArrayList<>();
  private @Nullable Recorder follower;
  private int step;

  public synchronized void nextStep() {
    step++;
  }

  public synchronized void add(Event event) {
    entries.add(new Trace.Entry(step, event));
    owedRows.accept(event);
    excuses.accept(event);
    if (follower != null && isAboutTheStore(event)) {
      follower.add(event);
    }
  }

  public synchronized void note(Transcript.Note note) {
    lines.add(new Transcript.Line(entries.size(), note));
  }

  /** Tells the recorder of a second query what has happened to the store, and what will. */
  public synchronized void shareStoreEventsWith(Recorder other) {
    storeEvents().forEach(other::add);
    follower = other;
  }

  private static boolean isAboutTheStore(Event event) {
    return event instanceof Appended
        || event instanceof WriteBegan
        || event instanceof RolledBack
        || event instanceof Changed
        || event instanceof StartChosen
        || event instanceof PositionsSkipped
        || event instanceof StoreChanged;
  }

  /** How many positions the store has used up without records. */
  public synchronized long skippedPositions() {
    return entries.stream()
        .mapToLong(entry -> entry.event() instanceof PositionsSkipped gap ? gap.count() : 0)
        .sum();
  }

  public synchronized boolean hasPolled() {
    return entries.stream()
        .map(Trace.Entry::event)
        .anyMatch(event -> event instanceof Polled || event instanceof PolledByQuery);
  }

  public synchronized List<Event> storeEvents() {
    return entries.stream().map(Trace.Entry::event).filter(Recorder::isAboutTheStore).toList();
  }

  public synchronized Trace trace(History history, boolean readOnly) {
    Transcript transcript =
        history.mode().showsCalls() ? Transcript.NONE : new Transcript(List.copyOf(lines));
    return new Trace(history, readOnly, List.copyOf(entries), transcript);
  }
}
