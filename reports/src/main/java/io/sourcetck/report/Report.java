package io.sourcetck.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of checking one subject under one option set and API.
 *
 * @param catalogueVersion the rule catalogue that the run used, and that judges this report
 * @param subject what was checked
 * @param environment the versions in use
 * @param startedAt when the run began, in ISO 8601
 * @param seed the seed of the generated histories
 * @param profile {@code quick}, {@code standard} or {@code thorough}; {@code replay} for one saved
 *     history
 * @param strict whether the run was asked to refuse waivers and advisory findings
 * @param effort how much was explored, and how long it took
 * @param problem why the run ended early, where the source is not to blame
 * @param rules one result a rule, in the catalogue's order
 */
public record Report(
    int catalogueVersion,
    Subject subject,
    Environment environment,
    String startedAt,
    long seed,
    String profile,
    boolean strict,
    Effort effort,
    @Nullable Problem problem,
    List<RuleResult> rules) {

  /** Copies the rules. */
  public Report {
    rules = List.copyOf(rules);
  }
}
