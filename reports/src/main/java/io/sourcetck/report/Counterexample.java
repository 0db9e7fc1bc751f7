package io.sourcetck.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shrunk history that breaks a rule.
 *
 * @param originalSteps the length of the history that first failed
 * @param steps its length after shrinking
 * @param timeline what those steps did, call by call
 * @param missingIds records that should have arrived and did not
 * @param extraIds records that arrived where they should not, or once too often
 * @param sparkMakesTheseCalls false where the contract allows the calls but Spark does not make
 *     them in this order today
 * @param inRealQuery what a user sees when a real query runs the history
 * @param relatedRules rules that this failure cannot be told apart from
 * @param stackTrace the stack of a call that threw or hung
 * @param replayFile the name of the file, beside the report, that runs this history alone
 * @param rerun how to run it again, one way a line
 */
public record Counterexample(
    int originalSteps,
    int steps,
    List<Moment> timeline,
    List<Long> missingIds,
    List<Long> extraIds,
    boolean sparkMakesTheseCalls,
    @Nullable String inRealQuery,
    List<String> relatedRules,
    @Nullable String stackTrace,
    @Nullable String replayFile,
    String rerun) {

  /** Copies the lists. */
  public Counterexample {
    requireNonNull(timeline, "timeline is missing");
    requireNonNull(missingIds, "missingIds is missing");
    requireNonNull(extraIds, "extraIds is missing");
    requireNonNull(relatedRules, "relatedRules is missing");
    requireNonNull(rerun, "rerun is missing");
    timeline = List.copyOf(timeline);
    missingIds = List.copyOf(missingIds);
    extraIds = List.copyOf(extraIds);
    relatedRules = List.copyOf(relatedRules);
  }
}
