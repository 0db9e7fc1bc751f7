package io.sourcetck.internal.check;

import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What checks have seen in one trace: anomalies, and witnesses that a rule was put to the test. */
public final class Observations {
  private final List<Anomaly> anomalies = new ArrayList<>();
  private final Map<Rule, Long> witnesses = new EnumMap<>(Rule.class);

  private final Trace trace;

  /** From here on the sink holds what the earlier release got wrong, so nothing can be judged. */
  private int spoiltAt = Integer.MAX_VALUE;

  Observations(Trace trace) {
    this.trace = trace;
  }

  /** In the order of their events; at one event, in the order of the checks. */
  public List<Anomaly> anomalies() {
    return anomalies.stream()
        .filter(anomaly -> anomaly.at() < spoiltAt)
        .sorted(Comparator.comparingInt(Anomaly::at))
        .toList();
  }

  /** How often each rule's situation came about. */
  public Map<Rule, Long> witnesses() {
    return spoiltAt == Integer.MAX_VALUE ? Collections.unmodifiableMap(witnesses) : Map.of();
  }

  void add(Anomaly anomaly) {
    Optional<Anomaly> judged = Releases.judged(anomaly, trace);
    if (judged.isPresent()) {
      anomalies.add(judged.get().shownBy(trace));
    } else if (anomaly.harm() == Harm.WRONG_ROWS) {
      spoiltAt = Math.min(spoiltAt, anomaly.at());
    }
  }

  void witness(Rule rule) {
    witnesses.merge(rule, 1L, Long::sum);
  }
}
