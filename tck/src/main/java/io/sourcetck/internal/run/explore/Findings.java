package io.sourcetck.internal.run.explore;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.diagnose.Diagnoser;
import io.sourcetck.internal.diagnose.Diagnosis;
import io.sourcetck.internal.diagnose.KnownFault;
import io.sourcetck.internal.diagnose.KnownFaults;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.report.Problem.Party;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a run's anomalies into its faults, and decides whether one of them ends the run. */
final class Findings {
  /** Past this, a new anomaly is reported as it was seen, so that a run on a wreck still ends. */
  private static final int MOST_DIAGNOSES = 40;

  private static final String NOT_ALONE =
      "but not alone: the fault is rare, or two sources or two fixtures share state.";

  private final Target target;
  private final KnownFaults known;
  private final Progress progress;
  private int diagnoses;
  private long shrinkMillis;
  private @Nullable KnownFault endedBy;

  Findings(Target target, KnownFaults known, Progress progress) {
    this.target = target;
    this.known = known;
    this.progress = progress;
  }

  boolean endedTheRun() {
    return endedBy != null;
  }

  long shrinkMillis() {
    return shrinkMillis;
  }

  /** Returns the fault that the anomaly turns out to be, which may be a known one. */
  KnownFault diagnose(Anomaly anomaly, Planned during, Diagnoser diagnoser) {
    try {
      return add(
          ++diagnoses > MOST_DIAGNOSES
              ? asSeen(anomaly, during)
              : progress.diagnosing(anomaly, () -> diagnoser.diagnose(anomaly)));
    } catch (RunProblem problem) {
      // A hang that ends the experiments casts no doubt on what was seen before them.
      if (problem.problem().party() == Party.UNFINISHED) {
        add(asSeen(anomaly, during));
      }
      throw problem;
    } finally {
      shrinkMillis = diagnoser.shrinkMillis();
    }
  }

  /** Scenarios bring in one feature at a time, so the first that fails points to its own. */
  private static Diagnosis asSeen(Anomaly anomaly, Planned during) {
    Rule purpose = during.purpose();
    boolean pointed =
        purpose != null && purpose != Rule.BATCH_EXACT_RANGE && anomaly.rule() == null;
    return Diagnosis.asSeen(
        pointed ? requireNonNull(purpose) : Diagnoser.ruleWithoutExperiments(anomaly), anomaly);
  }

  private KnownFault add(Diagnosis diagnosis) {
    int before = known.all().size();
    KnownFault fault = known.add(diagnosis);
    if (known.all().size() > before) {
      progress.foundAFault(isWaived(fault));
    }
    if (target.config().get(Config.FAIL_FAST) && !isWaived(fault)) {
      endedBy = fault;
    }
    return fault;
  }

  /**
   * Any failure of a lone history tells more, but without one this must not pass unreported. It is
   * a fault only if the subject has declared that its fixtures share nothing.
   */
  void keepIfNeverSeenAlone(Trace trace, Tally tally) {
    known
        .firstUnexplained(trace)
        .filter(any -> areAllWaived())
        .ifPresent(
            anomaly -> {
              Rule rule = Diagnoser.ruleWithoutExperiments(anomaly);
              if (target.config().get(Config.SIDE_BY_SIDE)) {
                known.add(
                    Diagnosis.asSeen(
                        rule,
                        anomaly,
                        "It failed while another history played beside it (Settings.withSideBySide), "
                            + NOT_ALONE));
              } else {
                tally.limit(
                    rule,
                    "The history \"%s\" showed %s while another played beside it, %s"
                        .formatted(trace.history().name(), Diagnosis.kindOf(anomaly), NOT_ALONE));
              }
            });
  }

  boolean areAllWaived() {
    return known.all().stream().allMatch(this::isWaived);
  }

  private boolean isWaived(KnownFault fault) {
    return target.waiverOfFault(fault.id(target.waivedIds())).isPresent();
  }

  /** The faults by id. Those that Spark is known to run into come first. */
  Map<String, Diagnosis> byId() {
    Map<String, Diagnosis> faults = new LinkedHashMap<>();
    known.all().stream()
        .sorted(Comparator.comparing(fault -> !fault.diagnosis().happensInSpark()))
        .forEach(
            fault -> {
              String plain = fault.id(target.waivedIds());
              String id = plain;
              for (int twin = 2; faults.putIfAbsent(id, fault.diagnosis()) != null; twin++) {
                id = plain + "/" + twin;
              }
            });
    return faults;
  }

  /** The rule of the fault that ended the run, or of one that was also seen under this rule. */
  Optional<Rule> blockerOf(Rule rule) {
    return Optional.ofNullable(endedBy)
        .or(
            () ->
                known.all().stream()
                    .filter(fault -> fault.rulesSeenUnder().contains(rule))
                    .findFirst())
        .map(fault -> fault.diagnosis().rule());
  }
}
