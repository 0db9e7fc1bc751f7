package io.sourcetck.internal.check;

import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What checks have seen in one trace: anomalies, and witnesses that a rule was put to the test. */
public final class Observations {
  private final List<Anomaly> anomalies = new ArrayList<>();
  private final Map<Rule, Long> witnesses = new EnumMap<>(Rule.class);

  private final Trace trace;

  Observations(Trace trace) {
    this.trace = trace;
  }

  /** In the order of their events; at one event, in the order of the checks. */
  public List<Anomaly> anomalies() {
    return anomalies.stream().sorted(Comparator.comparingInt(Anomaly::at)).toList();
  }

  /** How often each rule's situation came about. */
  public Map<Rule, Long> witnesses() {
    return Collections.unmodifiableMap(witnesses);
  }

  void add(Anomaly anomaly) {
    Releases.judged(anomaly, trace).ifPresent(judged -> anomalies.add(judged.shownBy(trace)));
  }

  void witness(Rule rule) {
    witnesses.merge(rule, 1L, Long::sum);
  }
}
