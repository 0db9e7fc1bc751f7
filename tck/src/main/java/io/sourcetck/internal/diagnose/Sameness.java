package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.feature.Checkpoints;
import io.sourcetck.internal.feature.Feature;

/**
 * When two diagnoses are one fault. Wrong rows account for a throw, or a throw for them, only if a
 * probe has found one flaw behind both.
 */
final class Sameness {
  private Sameness() {}

  /** Whether the other needs the known one's trigger, and shows something that it can cause. */
  static boolean accountsFor(Diagnosis known, Diagnosis other) {
    Anomaly one = known.anomaly();
    Anomaly two = other.anomaly();
    if (haveOneFlaw(known, other)) {
      return true;
    } else if (one.resembles(two)
        && (Likeness.isItsOwnDiagnosis(one) || isThrownTheSameWay(one, two))) {
      return true;
    } else if (readsPastItsEndUnprovoked(known) && two.symptom() == Symptom.ROWS_PAST_THE_END) {
      return true;
    }
    // A sequence that Spark never makes does not explain one that it does.
    boolean asReal =
        known.happensInSpark()
            || !other.happensInSpark()
            || known.needs().includeTheGistOf(other.needs());
    boolean asLarge =
        known.needs().thresholds().stream().allMatch(size -> size.occursIn(other.anomaly()));
    return asReal
        && asLarge
        && other.needs().includeTheGistOf(known.needs())
        && (Likeness.mayShowAs(one, other.anomaly())
            || isAnotherEffect(known, other)
            || spoilsTheLookBack(known, other)
            || (chokesOnATornFile(known) && chokesOnATornFile(other)));
  }

  private static boolean haveOneFlaw(Diagnosis one, Diagnosis other) {
    Cause cause = one.cause();
    return cause != null && cause.probed() && cause.equals(other.cause());
  }

  /** There are many ways to put records beyond a batch's end, and each shows the same flaw. */
  private static boolean readsPastItsEndUnprovoked(Diagnosis diagnosis) {
    return diagnosis.anomaly().symptom() == Symptom.ROWS_PAST_THE_END
        && diagnosis.needs().all().stream()
            .noneMatch(need -> need.role() == Feature.Role.CENTRAL || need.size() > 0);
  }

  /** A parser throws one thing for an empty file and another for half of one. */
  private static boolean chokesOnATornFile(Diagnosis diagnosis) {
    return diagnosis.anomaly().family() == Family.THREW
        && diagnosis.needs().include(Checkpoints.METADATA_CRASH);
  }

  /** A later, more general diagnosis takes an earlier one over only if it has a trigger to show. */
  static boolean absorbs(Diagnosis later, Diagnosis earlier) {
    return accountsFor(later, earlier)
        && (later.needs().areParticular()
            || !earlier.needs().areParticular()
            || spoilsTheLookBack(later, earlier));
  }

  /** Rows that go missing from some size on also go from the wide read that tests the offset. */
  private static boolean spoilsTheLookBack(Diagnosis loss, Diagnosis other) {
    return loss.anomaly().family() == Family.LOST_ROWS
        && other.anomaly().family() == Family.WENT_BACK
        && !loss.needs().thresholds().isEmpty();
  }

  /** Whether the one needs far less of the same, so that the other's id must not stand for it. */
  static boolean isMuchWorse(Diagnosis one, Diagnosis other) {
    return !one.isIntermittent()
        && one.anomaly().resembles(other.anomaly())
        && other.needs().include(one.needs())
        && 2 * one.needs().leastSize().orElse(1) <= other.needs().leastSize().orElse(1);
  }

  /** Whether a report should show the one in place of the other. */
  static boolean tellsMore(Diagnosis one, Diagnosis other) {
    if (one.isIntermittent()) {
      return false;
    } else if (isRoot(one.anomaly()) != isRoot(other.anomaly())) {
      return isRoot(one.anomaly());
    } else if (haveOneFlaw(one, other)) {
      return one.happensInSpark() && !other.happensInSpark();
    } else if (readsPastItsEndUnprovoked(other) && !other.happensInSpark()) {
      return one.happensInSpark();
    } else if (isOnlyRelabelled(one.anomaly(), other.anomaly())) {
      return false;
    } else if (one.rule() != other.rule()) {
      return other.needs().include(one.needs()) && !one.needs().include(other.needs());
    }
    // A real query's timeline shows no offsets, so it wins only where nothing else is real.
    return !one.anomaly().showsCalls()
        ? !other.happensInSpark()
        : one.anomaly().sparkMakesTheCalls() && !other.anomaly().sparkMakesTheCalls();
  }

  /** An offset that went back is not one: it may as well follow from state that was lost. */
  private static boolean isRoot(Anomaly anomaly) {
    return anomaly.harm() == Harm.SPOILS_LATER_CALLS && Likeness.isItsOwnDiagnosis(anomaly);
  }

  /** A known throw that goes on past an excuse breaks that excuse's rule too, but is no news. */
  private static boolean isOnlyRelabelled(Anomaly later, Anomaly known) {
    return later.rule() != null && known.rule() == null && isThrownTheSameWay(later, known);
  }

  private static boolean isThrownTheSameWay(Anomaly one, Anomaly two) {
    return one.site().flatMap(site -> two.site().filter(site::isThrownLike)).isPresent();
  }

  /**
   * A position that is off loses rows as an end and repeats them as a start. That takes a trigger
   * worth the name, and no further code of the source.
   */
  private static boolean isAnotherEffect(Diagnosis known, Diagnosis other) {
    Family two = other.anomaly().family();
    return known.anomaly().family().movesRows()
        && (two.movesRows() || two == Family.WENT_BACK)
        && known.needs().areParticular()
        && (two == Family.WENT_BACK
            || other.needs().trigger().stream()
                .filter(need -> need.role() == Feature.Role.CENTRAL)
                .allMatch(known.needs()::include));
  }
}
