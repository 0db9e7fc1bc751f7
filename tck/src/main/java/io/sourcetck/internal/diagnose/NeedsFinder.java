package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.ability.Features;
import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.feature.Basics;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Restarts;
import io.sourcetck.internal.feature.Thresholds;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the features that an anomaly needs, by taking each away in turn. */
final class NeedsFinder {
  private final Replayer replayer;
  private final Anomaly anomaly;
  private final List<Feature> needs = new ArrayList<>();
  private final List<Feature> inseparable = new ArrayList<>();
  private final List<Feature> unproven = new ArrayList<>();
  private final Set<History> expected = new HashSet<>();
  private Anomaly plainest;
  private boolean contradicted;

  private NeedsFinder(Replayer replayer, Anomaly shrunk) {
    this.replayer = replayer;
    this.anomaly = shrunk;
    this.plainest = shrunk;
  }

  /** Empty if one history gave two answers, so that the experiments prove nothing. */
  static Optional<Needs> of(Anomaly shrunk, Replayer replayer) {
    NeedsFinder finder = new NeedsFinder(replayer, shrunk);
    if (shrunk.column() != null) {
      // A value depends on its id, so whatever changes the ids would pass for a need.
      Features.ALL.stream()
          .filter(feature -> feature.rule().isPresent())
          .filter(
              feature ->
                  feature.role() == Feature.Role.CENTRAL || feature.equals(Restarts.OTHER_ZONE))
          .forEach(finder::takeAway);
      return finder.contradicted ? Optional.empty() : Optional.of(finder.result());
    }
    Features.ALL.stream()
        .filter(feature -> feature.role() != Feature.Role.ORDINARY)
        .forEach(finder::takeAway);
    // The ordinary features are taken away by adding steps, which must not pass for a threshold.
    Anomaly smallest = finder.plainest;
    List<Feature> thresholds = Thresholds.reachedIn(shrunk, !finder.needs.isEmpty());
    for (Feature feature : Features.ALL) {
      if (feature.role() == Feature.Role.ORDINARY) {
        finder.takeAway(feature);
        finder.plainest = smallest;
      }
    }
    for (Feature threshold : thresholds) {
      if (Collections.disjoint(finder.needs, thresholds)) {
        finder.takeAway(threshold);
        finder.plainest = smallest;
      }
    }
    if (finder.contradicted) {
      return Optional.empty();
    }
    Needs needs = finder.result();
    return Optional.of(
        new Needs(needs.all(), finder.hitsFewRows(needs.leastSize()), finder.unproven));
  }

  /** Losing one row of a large batch and losing all from that row on shrink to the same history. */
  private boolean hitsFewRows(OptionalInt size) {
    List<Step> steps = new ArrayList<>(plainest.history().steps());
    Optional<Append> largest =
        steps.stream()
            .filter(Append.class::isInstance)
            .map(Append.class::cast)
            .max(Comparator.comparingInt(Append::count));
    if (size.isEmpty() || largest.isEmpty() || anomaly.wrongIds().isEmpty()) {
      return false;
    }
    int added = Math.min(2 * size.getAsInt(), Append.MOST - largest.get().count());
    steps.set(steps.lastIndexOf(largest.get()), new Append(largest.get().count() + added));
    long wrong =
        replayer.steadyIn(play(plainest.history().withSteps(steps))).stream()
            .flatMap(seen -> seen.wrongIds().stream())
            .distinct()
            .count();
    return 4 * (wrong - anomaly.wrongIds().size()) < added;
  }

  private void takeAway(Feature feature) {
    if (!feature.occursIn(plainest)) {
      return;
    }
    History history = plainest.history();
    History variant = feature.without(history);
    if (variant.equals(history)) {
      inseparable.add(feature);
      return;
    }
    expectFrom(feature);
    Trace trace = play(variant);
    Optional<Anomaly> free =
        replayer.unexplainedIn(trace).stream()
            .filter(seen -> isAlike(seen) && !feature.occursIn(seen))
            .findFirst();
    if (free.isPresent()) {
      plainest = free.get();
    } else if (showsTheLike(trace)) {
      // The feature is still there, or a known fault has got in the way.
      inseparable.add(feature);
    } else {
      needs.add(feature);
      if (replayer.unexplainedIn(trace).stream()
          .anyMatch(seen -> seen.harm() == Harm.ENDS_THE_HISTORY)) {
        unproven.add(feature);
      }
      // A need may name the rule or the whole cause, so one lucky pass is not enough.
      contradicted |= decides(feature) && showsTheLike(play(variant));
    }
  }

  private static boolean decides(Feature feature) {
    return feature.rule().isPresent() || Basics.SURROUNDINGS.contains(feature);
  }

  /** Tells which variants come if this feature and the rest all turn out to be needed. */
  private void expectFrom(Feature next) {
    History history = plainest.history();
    if (replayer.width() > 1 && !expected.contains(asPlayed(next.without(history)))) {
      List<History> variants =
          Features.ALL.stream()
              .dropWhile(feature -> !feature.equals(next))
              .filter(
                  feature ->
                      feature.occursIn(plainest) && !feature.without(history).equals(history))
              .flatMap(
                  feature ->
                      Collections.nCopies(
                          decides(feature) ? 2 : 1, asPlayed(feature.without(history)))
                          .stream())
              .toList();
      expected.clear();
      expected.addAll(variants);
      replayer.expect(variants, WaitPolicy.Mode.BRIEF);
    }
  }

  private Trace play(History variant) {
    return replayer.play(asPlayed(variant), WaitPolicy.Mode.BRIEF);
  }

  private History asPlayed(History variant) {
    return anomaly.family().movesRows() || anomaly.family() == Family.WENT_BACK
        ? variant.drained()
        : variant;
  }

  private boolean showsTheLike(Trace trace) {
    return replayer.steadyIn(trace).stream().anyMatch(this::isAlike);
  }

  /** An offset that goes back still does so where the variant shows only the rows that it moves. */
  private boolean isAlike(Anomaly seen) {
    return Replayer.isAlike(anomaly, seen)
        || (anomaly.family() == Family.WENT_BACK
            && seen.family().movesRows()
            && !replayer.isOfAnEverydayFault(seen));
  }

  /** What cannot be taken away counts only if the anomaly is about it. */
  private Needs result() {
    for (int i = inseparable.size() - 1; i >= 0; i--) {
      if (inseparable.get(i).isWhatItIsAbout(plainest, needs)) {
        needs.add(inseparable.get(i));
      }
    }
    return new Needs(
        Stream.concat(
                Features.ALL.stream().filter(needs::contains),
                needs.stream().filter(need -> need.size() > 0))
            .toList());
  }
}
