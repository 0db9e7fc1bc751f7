package io.sourcetck.internal.drive;

import io.sourcetck.internal.history.History;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;

/** Collects the events of one history, each under the step that caused it. */
final class Recorder {
  private final List<Trace.Entry> entries = new ArrayList<>();
  private int step;

  synchronized void nextStep() {
    step++;
  }

  synchronized void add(Event event) {
    entries.add(new Trace.Entry(step, event));
  }

  synchronized Trace trace(History history, boolean readOnly) {
    return new Trace(history, readOnly, entries);
  }
}
