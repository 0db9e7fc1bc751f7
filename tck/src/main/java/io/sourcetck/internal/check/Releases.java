package io.sourcetck.internal.check;

import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.trace.Trace;
import java.util.Optional;

/** Only the current release is judged, whatever the earlier one does. */
final class Releases {
  private Releases() {}

  /** Nothing if it is the earlier release's own doing, and a note if it follows a way back. */
  static Optional<Anomaly> judged(Anomaly anomaly, Trace trace) {
    Trace past = trace.upTo(anomaly.at());
    if (past.wentBackARelease() && anomaly.spoilsItsHistory()) {
      String message =
          "The earlier release does not resume this one's checkpoint. " + anomaly.message();
      return Optional.of(
          Anomaly.of(Symptom.WAY_BACK_FAILS, anomaly.at(), message)
              .withRows(anomaly.missing(), anomaly.extra())
              .breaking(Rule.DOWNGRADE_IS_EXACT));
    }
    return Optional.of(anomaly).filter(any -> past.host() != Host.EARLIER_RELEASE);
  }
}
