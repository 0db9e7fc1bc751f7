package io.sourcetck.internal.run.explore;

import static java.util.Objects.requireNonNull;

import io.sourcetck.Profile;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Composer;
import io.sourcetck.internal.compose.Situation;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.feature.CoreScenarios;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Mode;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The histories of a run, in order. They depend on the seed, the profile and the subject's
 * abilities alone, and never on the clock.
 */
public final class Plan {
  private static final int FOLLOW_UPS_OF_A_COMPOSED_HISTORY = 3;

  private static final Set<Capability> OF_MOST_SUBJECTS =
      EnumSet.of(
          Capability.FED,
          Capability.TWO_STORES,
          Capability.TWO_QUERIES,
          Capability.LOCAL_TASKS,
          Capability.OTHER_ZONE,
          Capability.ADMISSION_CONTROL,
          Capability.AVAILABLE_NOW,
          Capability.NO_AVAILABLE_NOW);

  private Plan() {}

  /** The history to play before any other, from which the capabilities are learnt. */
  public static Planned first(Config config) {
    return scaled(Planned.exampleOf(null, CoreScenarios.FIRST), config);
  }

  /**
   * The histories that follow the first. Each feature gets one scenario before any gets its second,
   * so that a fault shows early and a run that is cut short has touched everything.
   */
  public static List<Planned> afterFirst(Config config, Set<Capability> capabilities) {
    Size size = sizeOf(config.get(Config.PROFILE));
    List<Feature> features = Planner.featuresFor(config, capabilities);
    Predicate<Planned> playable =
        planned ->
            planned.history().fits(capabilities)
                && (planned.history().mode() == Mode.STAND_IN
                    || capabilities.contains(Capability.FED));
    List<Planned> all = new ArrayList<>();
    config.get(Config.SCENARIOS).forEach(own -> all.add(new Planned(own, null, null, null)));
    all.addAll(inTurns(examples(features).stream().filter(playable).toList()));
    all.addAll(composed(config, capabilities));
    if (size.longRuns() > 0) {
      features.stream()
          .flatMap(
              feature ->
                  feature.longRuns().stream()
                      .map(run -> Planned.of(feature, run.composed(size.longRuns()))))
          .sorted(Comparator.comparingInt(planned -> planned.history().steps().size()))
          .forEach(all::add);
    }
    return all.stream()
        .filter(playable)
        .flatMap(
            planned ->
                planned
                    .history()
                    .forEachOperation(config.get(Config.OPERATIONS))
                    .map(planned::with))
        .map(planned -> scaled(planned, config))
        // After a kill, the second JVM would have to start again.
        .sorted(Comparator.comparing(planned -> planned.history().steps().contains(Action.KILL)))
        .toList();
  }

  /** A count below the profile's own is for a slow store, and so ends the covering early. */
  private static List<Planned> composed(Config config, Set<Capability> capabilities) {
    Profile profile = config.get(Config.PROFILE);
    int least = generatedHistories(config);
    if (least == 0) {
      return List.of();
    }
    boolean covers = profile != Profile.QUICK && least >= sizeOf(profile).histories();
    Planner planner = Planner.of(config, capabilities);
    List<Situation> possible = planner.possibleAt(profile);
    Composer composer =
        planner.composer(
            profile == Profile.QUICK ? planner.inTheStandIn(possible) : possible,
            sizeOf(profile).rounds(),
            config.get(Config.SEED));
    List<Planned> all = new ArrayList<>();
    while (all.size() < least || (covers && !composer.hasCoveredAll())) {
      all.add(Planned.of(null, composer.next()));
    }
    all.sort(Comparator.comparingInt(planned -> Math.max(1, turnOf(planned))));
    return all;
  }

  private static List<Planned> inTurns(List<Planned> scenarios) {
    Map<Optional<Feature>, Integer> counts = new HashMap<>();
    Map<Planned, Integer> turns = new HashMap<>();
    scenarios.forEach(
        each ->
            turns.put(each, counts.merge(Optional.ofNullable(each.feature()), 1, Integer::sum)));
    return scenarios.stream()
        .sorted(
            Comparator.comparing((Planned each) -> turnOf(each) > 1)
                .thenComparing(each -> requireNonNull(turns.get(each)) > 1)
                .thenComparingInt(Plan::turnOf)
                .thenComparingInt(each -> requireNonNull(turns.get(each))))
        .toList();
  }

  /**
   * A second query is fair only on a store that serves two. One scenario shows whether it does, so
   * a part of a run that lacks that scenario has to play it too.
   */
  static Optional<Planned> groundworkFor(List<Planned> part, List<Planned> whole) {
    boolean needed =
        part.stream()
            .anyMatch(planned -> planned.history().steps().contains(Action.RUN_SECOND_QUERY));
    return whole.stream()
        .filter(planned -> needed && planned.purpose() == Rule.QUERIES_INDEPENDENT)
        .findFirst()
        .filter(probe -> !part.contains(probe));
  }

  /**
   * How many composed histories the plan has at least. It is the same for every seed and subject.
   */
  public static int generatedHistories(Config config) {
    return config.get(Config.HISTORIES).orElse(sizeOf(config.get(Config.PROFILE)).histories());
  }

  /** The histories that follow from one that went right, as planned or steered. */
  static List<Planned> after(
      Planned played, Trace trace, Config config, Set<Capability> capabilities) {
    Stream<Planned> rest =
        Stream.ofNullable(played.composition())
            .filter(any -> trace.history().steps().equals(played.history().steps()))
            .flatMap(whole -> whole.restAfter(trace).stream())
            .map(part -> scaled(Planned.of(null, part), config));
    return Stream.concat(rest, ofFeaturesAfter(trace, config, capabilities)).toList();
  }

  static Stream<Planned> ofFeaturesAfter(Trace trace, Config config, Set<Capability> capabilities) {
    int most =
        trace.history().isGenerated()
            ? FOLLOW_UPS_OF_A_COMPOSED_HISTORY
            : sizeOf(config.get(Config.PROFILE)).followUps();
    return Planner.featuresFor(config, capabilities).stream()
        .flatMap(
            feature ->
                feature.historiesAfter(trace, most).stream()
                    .map(
                        history ->
                            history.isGenerated()
                                ? new Planned(history, null, null, null)
                                : Planned.exampleOf(feature, history)));
  }

  private static List<Planned> examples(List<Feature> features) {
    List<Planned> all = new ArrayList<>();
    CoreScenarios.scenarios().forEach(history -> all.add(Planned.exampleOf(null, history)));
    for (int i = features.size() - 1; i >= 0; i--) {
      Feature feature = features.get(i);
      feature.examples().forEach(history -> all.add(Planned.exampleOf(feature, history)));
    }
    return all;
  }

  /**
   * What only some subjects offer comes first, since connectors are least tested there. Queries
   * follow the direct histories, whose timelines show the offsets. The second JVM comes last, so
   * that it has had time to start.
   */
  private static int turnOf(Planned planned) {
    History history = planned.history();
    if (history.leavesThisJvm()) {
      return 3;
    } else if (history.mode() == Mode.REAL_QUERY) {
      return 2;
    }
    return history.fits(OF_MOST_SUBJECTS) ? 1 : 0;
  }

  private static Planned scaled(Planned planned, Config config) {
    long factor = config.get(Config.BATCH_SCALE);
    return planned.with(
        planned
            .history()
            .changing(
                step ->
                    step instanceof Append append
                        ? new Append((int) Math.min(Append.MOST, append.count() * factor))
                        : step));
  }

  private static Size sizeOf(Profile profile) {
    return switch (profile) {
      case QUICK -> new Size(5, 2, 0, 4);
      case STANDARD -> new Size(30, 3, 1, 24);
      case THOROUGH -> new Size(300, 6, 3, 100);
    };
  }

  /**
   * @param rounds the most that a composed history has
   * @param longRuns how many times longer than standard the long runs are; 0 for none
   * @param followUps the most scenarios that may follow from one
   */
  private record Size(int histories, int rounds, int longRuns, int followUps) {}
}
