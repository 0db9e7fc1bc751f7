package io.sourcetck.internal.run.explore;

import static java.util.stream.Collectors.toSet;

import io.sourcetck.Profile;
import io.sourcetck.internal.ability.Features;
import io.sourcetck.internal.compose.Composer;
import io.sourcetck.internal.compose.Menu;
import io.sourcetck.internal.compose.Situation;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.report.internal.RuleInfo;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;

/** What the features of one subject give the composer to work with. */
public final class Planner {
  private final Menu menu;
  private final List<List<Step>> phrases;

  public Planner(List<Feature> features, List<String> operations, Set<Capability> capabilities) {
    this.menu =
        new Menu(
            features.stream().flatMap(feature -> feature.choices(operations).stream()).toList(),
            capabilities);
    this.phrases = features.stream().flatMap(feature -> feature.phrases().stream()).toList();
  }

  public static Planner of(Config config, Set<Capability> capabilities) {
    return new Planner(
        featuresFor(config, capabilities), config.get(Config.OPERATIONS), capabilities);
  }

  /**
   * A pinned catalogue meets nothing that only a later rule judges, so no new rule can take a
   * failure from it.
   */
  static List<Feature> featuresFor(Config config, Set<Capability> capabilities) {
    Set<String> pinned =
        config.get(Config.CATALOGUE).rules().stream().map(RuleInfo::id).collect(toSet());
    return Features.ALL.stream()
        .filter(
            feature ->
                feature.rule().stream()
                    .allMatch(
                        rule ->
                            pinned.contains(rule.id()) && rule.lackingIn(capabilities).isEmpty()))
        .toList();
  }

  /** The situations that the profile is measured by. */
  List<Situation> possibleAt(Profile profile) {
    return Situation.possibleWith(menu, profile == Profile.THOROUGH);
  }

  Set<String> shownBy(Trace trace) {
    return Situation.shownBy(trace, menu);
  }

  Composer composer(List<Situation> wanted, int rounds, long seed) {
    return new Composer(menu, wanted, phrases, rounds, seed);
  }

  /** Gives one history of the stand-in for each seed, with at most this many rounds. */
  public LongFunction<History> anyHistory(int rounds) {
    List<Situation> wanted = inTheStandIn(possibleAt(Profile.STANDARD));
    return seed -> composer(wanted, rounds, seed).next().history();
  }

  List<Situation> inTheStandIn(List<Situation> situations) {
    return situations.stream().filter(situation -> situation.fitsTheStandIn(menu)).toList();
  }
}
