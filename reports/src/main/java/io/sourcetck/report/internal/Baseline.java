package io.sourcetck.report.internal;

import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The earlier reports of one subject, which say what is known to be wrong with it. */
final class Baseline {
  private final List<Report> earlier;

  private Baseline(List<Report> earlier) {
    this.earlier = earlier;
  }

  /** Picks the reports with the subject's name: those on the same Spark, if there are any. */
  static Baseline of(Report report, List<Report> all) {
    List<Report> named =
        all.stream().filter(old -> old.subject().name().equals(report.subject().name())).toList();
    List<Report> sameSpark =
        named.stream()
            .filter(old -> old.environment().spark().equals(report.environment().spark()))
            .toList();
    return new Baseline(sameSpark.isEmpty() ? named : sameSpark);
  }

  boolean isEmpty() {
    return earlier.isEmpty();
  }

  /** Whether a failed, waived or noted rule was no better before. */
  boolean knows(RuleResult now) {
    return wasAlways(
        now.id(),
        old ->
            old.status() == now.status()
                || old.status() == Status.FAILED
                || old.status() == Status.WAIVED);
  }

  /** Losses that a verdict does not show: a new waiver, and a rule that is no longer checked. */
  List<String> losses(Report report) {
    List<String> losses = new ArrayList<>();
    for (RuleResult now : report.rules()) {
      if (!isEmpty() && now.waiver() != null && !wasAlways(now.id(), old -> old.waiver() != null)) {
        losses.add(now.id() + " has a new waiver: " + now.waiver());
      } else if (!isEmpty() && now.status() == Status.WAIVED && !knows(now)) {
        losses.add(now.id() + " fails under its waiver, and did not in the baseline");
      }
    }
    earlier.stream()
        .flatMap(old -> old.rules().stream())
        .filter(Baseline::judged)
        .map(RuleResult::id)
        .distinct()
        .filter(id -> isDropped(report, id))
        .forEach(id -> losses.add(id + " is no longer checked"));
    return losses;
  }

  /** A rule that a broken run missed is not dropped: that run has no verdict at all. */
  private static boolean isDropped(Report report, String id) {
    return Wording.info(report, id).isEmpty()
        || has(report, id, now -> now.status() == Status.NOT_APPLICABLE || Wording.isBlocked(now));
  }

  private boolean wasAlways(String id, Predicate<RuleResult> condition) {
    return !isEmpty() && earlier.stream().allMatch(old -> has(old, id, condition));
  }

  private static boolean has(Report report, String id, Predicate<RuleResult> condition) {
    Optional<RuleResult> result =
        report.rules().stream().filter(rule -> rule.id().equals(id)).findFirst();
    return result.filter(condition).isPresent();
  }

  private static boolean judged(RuleResult rule) {
    return rule.status() == Status.PASSED || Wording.isFinding(rule);
  }
}
