package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.ability.ConcurrentAppendsAbility;
import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Diagnoses an anomaly that came after appends had overlapped the source's calls. One replay proves
 * nothing about a race, so each experiment is made several times.
 */
final class Races {
  private static final int REPLAYS_WITHOUT_OVERLAP = 8;
  private static final int TRIES_A_CANDIDATE = 2;
  private static final Feature OVERLAP = ConcurrentAppendsAbility.CONCURRENT_APPEND;

  private Races() {}

  /** The same anomaly in a history without the overlap, if it needs none. */
  static Optional<Anomaly> withoutOverlap(Anomaly first, Replayer replayer) {
    return find(
        OVERLAP.without(first.history()).drained(), first, replayer, REPLAYS_WITHOUT_OVERLAP);
  }

  /** Shrinks an anomaly that needs the overlap, and says how often it comes. */
  static Diagnosis diagnose(Anomaly first, Replayer replayer, WaitPolicy.Mode mode) {
    List<Anomaly> smaller = new ArrayList<>(List.of(first));
    Shrinker.shrink(
        first.history(),
        candidate -> {
          Optional<Anomaly> seen =
              candidate.equals(OVERLAP.without(candidate))
                  ? Optional.empty()
                  : find(candidate, first, replayer, TRIES_A_CANDIDATE);
          seen.ifPresent(smaller::add);
          return seen.map(Anomaly::history);
        });
    Anomaly shown = smaller.get(smaller.size() - 1);
    // A short wait may pass for a loss, so the counterexample must be one that waited in full.
    if (mode != WaitPolicy.Mode.BRIEF && shown.restsOnATimeout()) {
      shown = replayer.find(shown.history(), first, mode).stream().findFirst().orElse(first);
    }
    Needs needs = new Needs(List.of(OVERLAP));
    return new Diagnosis(
        Rule.APPENDS_MAY_OVERLAP,
        shown,
        needs,
        first.trace().history().steps().size(),
        Rate.of(shown, replayer, mode),
        null,
        Cause.of(OVERLAP, shown, needs).orElse(null),
        List.of(),
        false);
  }

  private static Optional<Anomaly> find(
      History history, Anomaly like, Replayer replayer, int tries) {
    Optional<Anomaly> seen = Optional.empty();
    for (int tried = 0; tried < tries && seen.isEmpty(); tried++) {
      seen = replayer.find(history, like).stream().findFirst();
    }
    return seen;
  }
}
