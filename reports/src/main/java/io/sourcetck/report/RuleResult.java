package io.sourcetck.report;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One rule's outcome.
 *
 * @param id the rule's id in the catalogue
 * @param status what became of the rule
 * @param observations how often the rule was put to the test; none is never a pass
 * @param millis time spent on the histories that observed the rule, which rules share
 * @param message what went wrong, or why the rule was not judged; empty for a plain pass
 * @param waiver the reason given for a waiver, also when the rule now passes
 * @param blockedBy the failed or waived rule that kept this INCONCLUSIVE one from being judged
 * @param counterexample the smallest history found that breaks the rule
 */
public record RuleResult(
    String id,
    Status status,
    long observations,
    long millis,
    String message,
    @Nullable String waiver,
    @Nullable String blockedBy,
    @Nullable Counterexample counterexample) {

  /** Refuses a missing id, status or message. */
  public RuleResult {
    requireNonNull(id, "id is missing");
    requireNonNull(status, "status is missing");
    requireNonNull(message, "message is missing");
  }
}
