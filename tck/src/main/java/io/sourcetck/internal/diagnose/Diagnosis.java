package io.sourcetck.internal.diagnose;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.ThrowSite;
import io.sourcetck.internal.check.WrongColumn;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Restarts;
import io.sourcetck.internal.trace.Failure;
import io.sourcetck.report.internal.FaultIds;
import io.sourcetck.report.internal.Frames;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One fault of the source: an anomaly, and the features that it needs.
 *
 * @param anomaly the smallest history that shows it, if possible one that Spark makes
 * @param originalSteps the length of the history that first showed it
 * @param rate how often it came; null if every experiment gave one answer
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

  /** Whether experiments on it disagree, so that it has no trigger to steer around. */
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
            ? FaultIds.unexplained(
                anomaly.trace().history().name(),
                Rate.isEveryTime(requireNonNull(rate)),
                anomaly.site().flatMap(ThrowSite::firstFrame).isPresent())
            : needs.trigger().stream()
                .filter(Feature::standsInIds)
                .map(Feature::id)
                .collect(joining("+"));
    String id = rule.id() + "/" + kind + (trigger.isEmpty() ? "" : "/" + trigger);
    OptionalInt size = needs.leastSize();
    return size.isPresent() ? FaultIds.sized(id, size.getAsInt(), needs.hitsFewRows()) : id;
  }

  /** The same in the words of release 1.1, which a waiver may still use. */
  String formerId() {
    Failure failure = anomaly.failure();
    return FaultIds.inReleaseOneOne(id(), failure == null ? null : failure.stack());
  }

  /** The second part of an id, which takes no experiment. */
  public static String kindOf(Anomaly anomaly) {
    return anomaly
        .site()
        .map(Diagnosis::thrown)
        .orElse(anomaly.family().name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  /** What compilers add to a name changes from build to build, so it stays out. */
  private static String thrown(ThrowSite site) {
    return "threw-"
        + site.exception().replaceAll("\\$\\d+|[^\\w.]", "")
        + site.firstFrame().map(frame -> "-in-" + Frames.plainName(frame)).orElse("");
  }
}
