package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Reads;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The faults that a run has found, and which later anomalies they may account for. */
public final class KnownFaults {
  private final List<KnownFault> faults = new ArrayList<>();
  private final boolean strict;

  /** One trace is asked about several times in a row, as faults are added. */
  private Map.@Nullable Entry<Trace, Anomalies> lastChecked;

  /** In a strict run, an advisory finding is a fault too. */
  public KnownFaults(boolean strict) {
    this.strict = strict;
  }

  /** In the order in which they were found. */
  public List<KnownFault> all() {
    return Collections.unmodifiableList(faults);
  }

  public Anomalies anomaliesIn(Trace trace) {
    Map.Entry<Trace, Anomalies> last = lastChecked;
    if (last == null || !last.getKey().equals(trace)) {
      last = Map.entry(trace, Anomalies.in(trace, strict));
      lastChecked = last;
    }
    return last.getValue();
  }

  /** The first anomaly of the trace that no known fault may account for. */
  public Optional<Anomaly> firstUnexplained(Trace trace) {
    return anomaliesIn(trace).independent().stream()
        .filter(anomaly -> suspectFor(anomaly).isEmpty())
        .findFirst();
  }

  /** A known fault that the anomaly may be a view of. */
  public Optional<Suspect> suspectFor(Anomaly anomaly) {
    return lookalikesOf(anomaly)
        .filter(
            suspect ->
                suspect.fault().diagnosis().happensInSpark()
                    || suspect.isIntermittent()
                    || !anomaly.sparkMakesTheCalls()
                    || Likeness.isItsOwnDiagnosis(anomaly))
        .findFirst();
  }

  /** The same, whoever makes the calls. */
  Stream<Suspect> lookalikesOf(Anomaly anomaly) {
    return faults.stream()
        .flatMap(
            fault ->
                fault.triggerBehind(anomaly).map(trigger -> new Suspect(fault, trigger)).stream());
  }

  boolean hasHungAt(Anomaly hang) {
    return faults.stream().anyMatch(fault -> fault.hangsLike(hang));
  }

  /** Returns the fault that the diagnosis is, or is a view of. */
  public KnownFault add(Diagnosis diagnosis) {
    List<Anomaly> consequences = anomaliesIn(diagnosis.anomaly().trace()).consequences();
    List<KnownFault> same =
        faults.stream().filter(fault -> fault.isAlso(diagnosis, consequences)).toList();
    if (same.isEmpty()) {
      faults.add(new KnownFault(diagnosis, consequences));
      return faults.get(faults.size() - 1);
    }
    KnownFault kept = same.get(0);
    kept.merge(diagnosis, consequences);
    for (KnownFault other : same.subList(1, same.size())) {
      if (kept.diagnosis().equals(diagnosis) && Sameness.absorbs(diagnosis, other.diagnosis())) {
        kept.absorb(other);
        faults.remove(other);
      }
    }
    return kept;
  }

  /**
   * Whether a known fault spoils the wide reads by which the kit looks for an offset going back.
   */
  public boolean anySpoilsLookingBack() {
    return faults.stream().anyMatch(fault -> fault.diagnosis().needs().include(Reads.OVERLAP));
  }

  /** Whether a known fault makes the kit wait in vain, so that it should stop waiting in full. */
  public boolean anyStalls() {
    return faults.stream()
        .map(fault -> fault.diagnosis().anomaly())
        .anyMatch(
            anomaly ->
                anomaly.restsOnATimeout()
                    || anomaly.spoilsItsHistory()
                    || anomaly.family() == Family.BAD_OFFSET_VALUE);
  }

  /**
   * A fault that may account for an anomaly.
   *
   * @param trigger the features of which taking out any one should make the anomaly go
   */
  public record Suspect(KnownFault fault, List<Feature> trigger) {
    public boolean isIntermittent() {
      return fault.diagnosis().isIntermittent();
    }
  }
}
