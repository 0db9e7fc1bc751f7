package io.sourcetck.internal.diagnose;

import static java.util.stream.Collectors.joining;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.ThrowSite;
import io.sourcetck.internal.check.WrongColumn;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Restarts;
import io.sourcetck.report.internal.FaultIds;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One fault of the source: an anomaly, and the features that it needs.
 *
 * @param anomaly the smallest history that shows it, if possible one that Spark makes
 * @param originalSteps the length of the history that first showed it
 * @param rate how often it came; null if it came every time
 * @param inRealQuery what a real query showed of it
 * @param remarks what the experiments add to the anomaly's message
 * @param spoilsEveryStore whether any later history may go wrong through it, whatever that does
 */
public record Diagnosis(
    Rule rule,
    Anomaly anomaly,
    Needs needs,
    int originalSteps,
    @Nullable String rate,
    @Nullable QueryProof inRealQuery,
    @Nullable Cause cause,
    List<String> remarks,
    boolean spoilsEveryStore) {

  /** The rules about replays do not apply to an at-least-once source, so others take its faults. */
  public Diagnosis {
    if (anomaly.trace().isAtLeastOnce() && rule.isAboutReplays()) {
      boolean failsAtARestart = anomaly.failure() != null && Restarts.RESTART.occursIn(anomaly);
      rule = failsAtARestart ? Rule.AT_LEAST_ONCE_RESTARTS : rule.forAtLeastOnce();
    }
  }

  /** An anomaly on which no experiment was made, and which therefore has no cause. */
  public static Diagnosis asSeen(Rule rule, Anomaly anomaly, String... remarks) {
    QueryProof inRealQuery = QueryProof.inItself(anomaly).orElse(null);
    return new Diagnosis(
        rule,
        anomaly,
        Needs.NOTHING,
        anomaly.trace().history().steps().size(),
        null,
        inRealQuery,
        null,
        List.of(remarks),
        false);
  }

  /** Whether it comes and goes for no known reason, and so has no trigger to steer around. */
  boolean isIntermittent() {
    return rate != null && needs.all().isEmpty();
  }

  /** Whether Spark is known to run into it. */
  public boolean happensInSpark() {
    return inRealQuery != null || anomaly.sparkMakesTheCalls();
  }

  /**
   * The rule, the kind of anomaly, the trigger and its size, in words that other runs find again.
   */
  String id() {
    String kind = kindOf(anomaly);
    WrongColumn column = anomaly().column();
    if (column != null && rate == null) {
      return rule.id() + "/" + kind + "/" + column.name().replaceAll("[^\\p{L}\\p{N}_.+-]", "_");
    }
    String trigger =
        isIntermittent()
            ? "now-and-then"
            : needs.trigger().stream()
                .filter(Feature::standsInIds)
                .map(Feature::id)
                .collect(joining("+"));
    String id = rule.id() + "/" + kind + (trigger.isEmpty() ? "" : "/" + trigger);
    OptionalInt size = needs.leastSize();
    return size.isPresent() ? FaultIds.sized(id, size.getAsInt(), needs.hitsFewRows()) : id;
  }

  /** The second part of an id, which takes no experiment. */
  public static String kindOf(Anomaly anomaly) {
    return anomaly
        .site()
        .map(Diagnosis::thrown)
        .orElse(anomaly.family().name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  /** The numbers that compilers give to lambdas change from build to build, so they stay out. */
  static String thrown(ThrowSite site) {
    String method =
        site.firstFrame()
            .map(
                frame ->
                    frame
                        .replaceFirst("\\(.*", "")
                        .replaceFirst("(?:lambda|\\$anonfun)\\$(\\w+)\\$[^.]*$", "$1")
                        .replaceFirst(".*?(\\w+(\\$\\d*)*\\.[^.]+)$", "-in-$1"))
            .orElse("");
    return ("threw-" + site.exception() + method).replaceAll("\\$\\d+|[^\\w.-]", "");
  }
}
