package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.report.internal.FaultIds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A fault, with every way in which it has shown so far. */
public final class KnownFault {
  private final List<View> views = new ArrayList<>();
  private final List<View> inQueriesOnly = new ArrayList<>();
  private final Set<Rule> rulesSeenUnder = EnumSet.noneOf(Rule.class);
  private final List<Diagnosis> diagnoses = new ArrayList<>();
  private Diagnosis best;
  private Diagnosis named;

  KnownFault(Diagnosis first, List<Anomaly> consequences) {
    this.best = first;
    this.named = first;
    add(first, first.needs().trigger(), consequences);
  }

  /** The view that tells the most. */
  public Diagnosis diagnosis() {
    return best;
  }

  /** A fault that a waiver knows only by its id of release 1.1 keeps that id. */
  public String id(List<String> waived) {
    Predicate<String> isWaived =
        id -> waived.stream().anyMatch(given -> FaultIds.covers(given, id));
    return !isWaived.test(named.id()) && isWaived.test(named.formerId())
        ? named.formerId()
        : named.id();
  }

  /** The rules under which some view of it would have been reported. None of them passes. */
  public Set<Rule> rulesSeenUnder() {
    return Collections.unmodifiableSet(rulesSeenUnder);
  }

  /** The trigger with which the fault may be what this anomaly shows. */
  Optional<List<Feature>> triggerBehind(Anomaly seen) {
    if (best.spoilsEveryStore() && seen.spoilsItsHistory() && seen.symptom() != Symptom.HUNG) {
      return Optional.of(List.of());
    }
    return Stream.concat(views.stream(), inQueriesOnly.stream().filter(any -> !seen.showsCalls()))
        .filter(view -> Likeness.fits(view.anomaly(), view.trigger(), seen))
        .map(View::trigger)
        .findFirst();
  }

  /**
   * Remembers the throws that followed the fault in a later history. A real query hides a wrong
   * offset, and shows only such a throw.
   */
  public void wasFollowedBy(List<Anomaly> consequences) {
    List<Feature> trigger =
        best.needs().trigger().stream()
            .filter(need -> need.role() != Feature.Role.ORDINARY)
            .toList();
    consequences.stream()
        .filter(anomaly -> anomaly.site().isPresent())
        .forEach(thrown -> inQueriesOnly.add(new View(thrown, trigger)));
  }

  /** Whether the evidence says that the diagnosis is another view of this fault. */
  boolean isAlso(Diagnosis other, List<Anomaly> itsConsequences) {
    if (hangsLike(other.anomaly())) {
      return true;
    }
    return !best.isIntermittent()
        && !other.isIntermittent()
        && diagnoses.stream()
            .anyMatch(
                view ->
                    Sameness.accountsFor(view, other)
                        || Sameness.absorbs(other, view)
                        || followsFrom(other, itsConsequences, view));
  }

  /** Hangs at one place are one fault, since only the first of them was waited for in full. */
  boolean hangsLike(Anomaly other) {
    return other.symptom() == Symptom.HUNG && best.anomaly().resembles(other);
  }

  /**
   * A throw follows from another fault only if that one's trigger came before it, and not if the
   * throw has been shown to need none of it.
   */
  private static boolean followsFrom(Diagnosis root, List<Anomaly> consequences, Diagnosis view) {
    List<Feature> trigger = root.needs().trigger();
    boolean comesWithoutIt =
        view.anomaly().showsCalls()
            && root.needs().areParticular()
            && trigger.stream().noneMatch(view.needs()::include);
    return !comesWithoutIt
        && trigger.stream().allMatch(need -> need.occursIn(view.anomaly()))
        && consequences.stream()
            .anyMatch(thrown -> thrown.site().isPresent() && thrown.resembles(view.anomaly()));
  }

  /** A view that needs more than is known explains only anomalies that have all of that. */
  void merge(Diagnosis other, List<Anomaly> consequences) {
    boolean needsNoMore = best.needs().include(other.needs());
    add(other, needsNoMore ? other.needs().trigger() : other.needs().all(), consequences);
    boolean worse = Sameness.isMuchWorse(other, best);
    if (worse || Sameness.tellsMore(other, best)) {
      named = other.rule() == best.rule() && !worse ? named : other;
      best = other;
    }
  }

  /** Whoever still holds the other fault now finds this one's diagnosis in it. */
  void absorb(KnownFault other) {
    other.best = best;
    views.addAll(other.views);
    inQueriesOnly.addAll(other.inQueriesOnly);
    rulesSeenUnder.addAll(other.rulesSeenUnder);
    diagnoses.addAll(other.diagnoses);
  }

  private void add(Diagnosis view, List<Feature> trigger, List<Anomaly> consequences) {
    diagnoses.add(view);
    rulesSeenUnder.add(view.rule());
    views.add(new View(view.anomaly(), trigger));
    consequences.stream()
        .filter(anomaly -> anomaly.site().isPresent())
        .forEach(thrown -> views.add(new View(thrown, trigger)));
  }

  /** One way in which the fault shows, once these features have come about. */
  private record View(Anomaly anomaly, List<Feature> trigger) {}
}
