package io.sourcetck.internal.run;

import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.drive.Discoveries;
import io.sourcetck.internal.drive.Patience;
import io.sourcetck.internal.drive.Stage;
import io.sourcetck.internal.guard.Stopwatch;
import io.sourcetck.internal.history.History;
import io.sourcetck.internal.rules.Judge;
import io.sourcetck.internal.trace.Trace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Plays a run's real queries on a second thread while the first plays the rest. Only a trace in
 * which all went well is taken from here; anything else is played again alone, so a failure is
 * found and shrunk exactly as it would be without this lane.
 */
final class SideLane implements AutoCloseable {
  private final Map<History, CompletableFuture<Optional<Trace>>> ahead = new LinkedHashMap<>();
  private final CompletableFuture<Void> finished;
  private volatile boolean closed;

  SideLane(Target target, List<History> histories) {
    histories.forEach(history -> ahead.put(history, new CompletableFuture<>()));
    this.finished =
        histories.isEmpty()
            ? CompletableFuture.allOf()
            : CompletableFuture.runAsync(
                () -> playAll(target), work -> new Thread(work, "source-tck side lane").start());
  }

  private void playAll(Target target) {
    try (Stage stage = new Stage(target, new Discoveries(), new Stopwatch(), false)) {
      ahead.forEach(
          (history, result) -> result.complete(closed ? Optional.empty() : play(stage, history)));
    } finally {
      ahead.values().forEach(result -> result.complete(Optional.empty()));
    }
  }

  private Optional<Trace> play(Stage stage, History history) {
    Trace trace = stage.play(history, Patience.Mode.FULL);
    if (Judge.observe(trace).stream().anyMatch(seen -> seen.symptom() != null)) {
      closed = true;
      return Optional.empty();
    }
    return Optional.of(trace);
  }

  /** How many histories will take no time when their turn comes. */
  int size() {
    return ahead.size();
  }

  /** Waits for the history's trace, if this lane has it in hand. */
  Optional<Trace> take(History history) {
    return closed
        ? Optional.empty()
        : Optional.ofNullable(ahead.get(history)).flatMap(CompletableFuture::join);
  }

  /** Waits for the history in progress. What it threw will be thrown again when it is replayed. */
  @Override
  public void close() {
    closed = true;
    finished.exceptionally(thrown -> null).join();
  }
}
