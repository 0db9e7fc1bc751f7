package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Checks;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Trace;
import java.util.Collections;
import java.util.function.Function;

/**
 * Tells a batch that begins at the wrong record from one that is wrong throughout. In a shrunk
 * history, whose batches have one row, the two look alike.
 */
final class BatchStarts {
  private static final int MORE_ROWS = 2;

  private BatchStarts() {}

  /** Whether, with longer appends, the wrong rows still lie before the rest of their batch. */
  static boolean areOff(Anomaly anomaly, Function<History, Trace> play) {
    History longer =
        anomaly
            .history()
            .changing(
                step ->
                    step instanceof Append append
                        ? new Append(Math.min(Append.MOST, append.count() + MORE_ROWS))
                        : step);
    return Checks.of(play.apply(longer)).anomalies().stream()
        .filter(seen -> seen.symptom() == anomaly.symptom() && !seen.wrongIds().isEmpty())
        .limit(1)
        .anyMatch(BatchStarts::isRightAfterItsWrongRows);
  }

  private static boolean isRightAfterItsWrongRows(Anomaly seen) {
    long next = Collections.max(seen.wrongIds()) + 1;
    return seen.evidence()
        .all(Evaluated.class)
        .filter(read -> seen.ranges().stream().limit(1).anyMatch(read.range()::hasBoundsOf))
        .anyMatch(read -> read.rows().ids().stream().anyMatch(id -> id >= next));
  }
}
