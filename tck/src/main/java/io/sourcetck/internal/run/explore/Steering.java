package io.sourcetck.internal.run.explore;

import io.sourcetck.internal.ability.Features;
import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.diagnose.Anomalies;
import io.sourcetck.internal.diagnose.KnownFault;
import io.sourcetck.internal.diagnose.KnownFaults;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges one planned history. New anomalies are diagnosed. Where a known fault may be behind one,
 * the history is played again without that fault's trigger: that shows whether it was, and reaches
 * what lies behind it.
 */
final class Steering {
  private static final int MOST_REPLAYS_A_HISTORY = 5;

  private static final int MOST_DIAGNOSES_AN_ANOMALY = 5;

  private final Planned planned;
  private final KnownFaults known;
  private final Tally tally;
  private final Function<History, Played> play;
  private final Function<Anomaly, KnownFault> diagnose;
  private final BooleanSupplier runHasEnded;
  private int replays;
  private @Nullable Trace held;

  /** A trace that went right: the history's own, or that of a variant without a known trigger. */
  record Held(Trace trace, boolean asPlanned) {}

  /**
   * @param diagnose adds the anomaly's fault to the known ones, and returns it
   */
  Steering(
      Planned planned,
      KnownFaults known,
      Tally tally,
      Function<History, Played> play,
      Function<Anomaly, KnownFault> diagnose,
      BooleanSupplier runHasEnded) {
    this.runHasEnded = runHasEnded;
    this.planned = planned;
    this.known = known;
    this.tally = tally;
    this.play = play;
    this.diagnose = diagnose;
  }

  Optional<Held> judge(Played played) {
    Optional<Obstacle> obstacle = review(played);
    if (obstacle.isPresent() && !runHasEnded.getAsBoolean()) {
      block(played.trace(), obstacle.get(), steerAround(obstacle.get(), List.of()));
    }
    return Optional.ofNullable(held).map(trace -> new Held(trace, obstacle.isEmpty()));
  }

  /** The first variants that steering would try, for a pool to play ahead. */
  static List<History> likelyVariants(Trace trace, KnownFaults known) {
    return known.anomaliesIn(trace).independent().stream()
        .filter(Anomaly::spoilsItsHistory)
        .limit(1)
        .flatMap(anomaly -> known.suspectFor(anomaly).stream())
        .flatMap(suspect -> suspect.trigger().stream())
        .flatMap(feature -> variantsWithout(feature, trace.history()).stream())
        .toList();
  }

  /** Keeps the rules from passing that the history could not test. */
  private void block(Trace trace, Obstacle obstacle, Outcome outcome) {
    KnownFault fault = obstacle.suspect().fault();
    Rule purpose = planned.purpose();
    if (purpose != null && outcome != Outcome.HELD) {
      tally.block(purpose, fault);
      // What would have followed from this history does not get played either.
      Features.ALL.stream()
          .filter(feature -> !feature.historiesAfter(trace, 1).isEmpty())
          .forEach(feature -> tally.block(feature.rule().orElseThrow(), fault));
    }
    if (outcome == Outcome.STILL_FAILS && !trace.history().isGenerated()) {
      // Nothing shows that the anomaly is the known fault's, so it counts against its own rule. A
      // composed
      // history has too many features to tell which that is, and leaves its situations missing
      // instead.
      Anomaly anomaly = obstacle.anomaly();
      List<Feature> present =
          Features.ALL.stream().filter(feature -> feature.occursIn(anomaly)).toList();
      tally.block(Features.ruleOf(anomaly, present, present), fault);
    }
  }

  /** Diagnoses what is new, and returns the first anomaly that keeps the trace from counting. */
  private Optional<Obstacle> review(Played played) {
    Anomalies seen = known.anomaliesIn(played.trace());
    Map<Symptom, KnownFaults.Suspect> shrankInto = new EnumMap<>(Symptom.class);
    List<Obstacle> obstacles = new ArrayList<>();
    for (Anomaly anomaly : seen.independent()) {
      if (runHasEnded.getAsBoolean()) {
        return Optional.empty();
      }
      KnownFaults.Suspect suspect =
          known
              .suspectFor(anomaly)
              .orElseGet(
                  () -> shrankInto.computeIfAbsent(anomaly.symptom(), any -> explain(anomaly)));
      Stream.concat(Stream.of(anomaly), seen.consequences().stream())
          .flatMap(each -> Stream.ofNullable(each.rule()))
          .forEach(rule -> tally.block(rule, suspect.fault()));
      if (anomaly.harm() == Harm.SPOILS_LATER_CALLS) {
        suspect.fault().wasFollowedBy(seen.consequences());
      }
      if (!anomaly.showsCalls() && anomaly.family().movesRows()) {
        tally.block(Rule.QUERY_EXACTLY_ONCE, suspect.fault());
      }
      if (anomaly.spoilsItsHistory()) {
        obstacles.add(new Obstacle(anomaly, suspect));
      }
    }
    if (obstacles.isEmpty() && !runHasEnded.getAsBoolean()) {
      tally.held(played, seen);
      held = played.trace();
    }
    return obstacles.stream().findFirst();
  }

  /**
   * Shrinking may end at another fault than it began with. If that one is new, the anomaly is
   * diagnosed again beside it. If it was known, the experiments have led to it, and so it is the
   * suspect.
   */
  private KnownFaults.Suspect explain(Anomaly anomaly) {
    for (int tries = 1; ; tries++) {
      List<KnownFault> before = List.copyOf(known.all());
      KnownFault fault = diagnose.apply(anomaly);
      Optional<KnownFaults.Suspect> fitting = known.suspectFor(anomaly);
      if (fitting.isPresent()
          || before.contains(fault)
          || tries == MOST_DIAGNOSES_AN_ANOMALY
          || runHasEnded.getAsBoolean()) {
        return fitting.orElse(new KnownFaults.Suspect(fault, fault.diagnosis().needs().trigger()));
      }
    }
  }

  /** Tries the features of the trigger, those first whose loss costs the history least. */
  private Outcome steerAround(Obstacle obstacle, List<Feature> takenOut) {
    if (obstacle.suspect().isIntermittent()) {
      return tryAgain(obstacle, takenOut);
    }
    List<Feature> trigger =
        obstacle.suspect().trigger().stream()
            .filter(feature -> !takenOut.contains(feature))
            .sorted(Comparator.comparing(feature -> !planned.survivesWithout(feature)))
            .toList();
    for (Feature feature : trigger) {
      List<Feature> taken = Stream.concat(takenOut.stream(), Stream.of(feature)).toList();
      for (History variant : variantsWithout(feature, obstacle.anomaly().trace().history())) {
        if (!runHasEnded.getAsBoolean() && replays++ < MOST_REPLAYS_A_HISTORY) {
          Outcome outcome =
              review(play.apply(variant))
                  .map(next -> steerAround(next, taken))
                  .orElseGet(() -> heldWithout(taken));
          if (outcome != Outcome.STILL_FAILS) {
            return outcome;
          }
        }
      }
    }
    return Outcome.STILL_FAILS;
  }

  /**
   * A composed history may have the feature in other ways too, as an interrupt brings a restart.
   */
  private static List<History> variantsWithout(Feature feature, History history) {
    History plainer = history;
    for (Feature other : Features.ALL) {
      plainer = history.isGenerated() && other.brings(feature) ? other.without(plainer) : plainer;
    }
    return Stream.of(history, plainer)
        .map(feature::without)
        .distinct()
        .filter(variant -> !variant.equals(history))
        .toList();
  }

  /**
   * A fault that comes and goes has no trigger to take out. A long history may never get past it,
   * which blocks no rule unless the same thing goes wrong each time.
   */
  private Outcome tryAgain(Obstacle obstacle, List<Feature> takenOut) {
    Set<String> anomalies = new HashSet<>();
    Obstacle last = obstacle;
    while (!runHasEnded.getAsBoolean() && replays++ < MOST_REPLAYS_A_HISTORY) {
      anomalies.add(last.anomaly().step() + last.anomaly().message());
      Optional<Obstacle> next = review(play.apply(last.anomaly().trace().history()));
      if (next.isEmpty()) {
        return heldWithout(takenOut);
      } else if (!next.get().suspect().isIntermittent()) {
        return steerAround(next.get(), takenOut);
      }
      last = next.get();
    }
    return anomalies.size() > 1 ? heldWithout(takenOut) : Outcome.STILL_FAILS;
  }

  private Outcome heldWithout(List<Feature> takenOut) {
    return takenOut.stream().allMatch(planned::survivesWithout)
        ? Outcome.HELD
        : Outcome.HELD_IN_PART;
  }

  private record Obstacle(Anomaly anomaly, KnownFaults.Suspect suspect) {}

  private enum Outcome {
    HELD,
    /** It held only without something that it was written to test. */
    HELD_IN_PART,
    STILL_FAILS
  }
}
