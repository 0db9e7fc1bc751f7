package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Measures how often a fault comes that does not come every time. */
final class Rate {
  private static final int REPLAYS = 20;

  /** Only a slow store gets this far. */
  private static final Duration LONGEST = Duration.ofMinutes(2);

  private static final Map<Call, Map.Entry<String, Class<? extends Event>>> COUNTED_CALLS =
      Map.of(
          Call.POLL, Map.entry("polls", Polled.class),
          Call.GET_BATCH, Map.entry("requests for a batch", Requested.class),
          Call.EVALUATE, Map.entry("runs of a batch", Evaluated.class));

  private Rate() {}

  /** Such as "3 of 20 replays", and for a call that throws also "3 of 150 polls". */
  static String of(Anomaly first, Replayer replayer, WaitPolicy.Mode mode) {
    long started = System.nanoTime();
    replayer.expect(Collections.nCopies(REPLAYS, first.history()), mode);
    List<Trace> traces = new ArrayList<>();
    while (traces.size() < REPLAYS && System.nanoTime() - started < LONGEST.toNanos()) {
      traces.add(replayer.play(first.history(), mode));
    }
    long failed = traces.stream().filter(trace -> !replayer.alike(trace, first).isEmpty()).count();
    String replays = failed + " of " + traces.size() + " replays";
    boolean alwaysThere =
        traces.stream()
            .allMatch(
                trace ->
                    replayer.alike(trace, first).stream()
                        .anyMatch(again -> comesWhere(first, again)));
    if (alwaysThere) {
      return replays;
    }
    String elsewhere = failed == traces.size() ? ", at different steps" : "";
    // The calls of the first anomaly count too, or a rare fault would have a rate of nothing.
    traces.add(first.trace());
    return COUNTED_CALLS.entrySet().stream()
        .filter(counted -> first.isIn(counted.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .map(
            calls -> {
              long returned = traces.stream().flatMap(trace -> trace.all(calls.getValue())).count();
              return replays
                  + ", and "
                  + (failed + 1)
                  + " of "
                  + (returned + failed + 1)
                  + " "
                  + calls.getKey()
                  + " in all";
            })
        .orElse(replays + elsewhere);
  }

  static boolean isEveryTime(String rate) {
    return rate.matches("(\\d+) of \\1 replays");
  }

  /** A call that throws now and then would throw somewhere in most replays of a long history. */
  static boolean comesWhere(Anomaly first, Anomaly again) {
    return first.failure() == null || again.step() == first.step();
  }
}
