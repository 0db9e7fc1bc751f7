package io.sourcetck.internal.run.explore;

import static io.sourcetck.internal.rules.Circumstance.COMMITTED;
import static io.sourcetck.internal.rules.Circumstance.COMMIT_REPEATED_OR_SKIPPED;
import static io.sourcetck.internal.rules.Circumstance.EQUAL_OFFSETS;
import static io.sourcetck.internal.rules.Circumstance.LIMITED;
import static io.sourcetck.internal.rules.Circumstance.REAL_QUERY;
import static io.sourcetck.internal.rules.Circumstance.RESTARTED;
import static io.sourcetck.internal.rules.Circumstance.SERIALIZED;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.rules.Circumstance;
import io.sourcetck.internal.rules.Judge;
import io.sourcetck.internal.rules.Observation;
import io.sourcetck.internal.rules.Rule;
import io.sourcetck.internal.rules.Symptom.Kind;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The faults found so far, and which later symptoms they explain, so that each is reported once.
 */
public final class Findings {
  /** A real query does all of these, without its trace showing them. */
  private static final Set<Circumstance> IN_EVERY_QUERY =
      EnumSet.of(
          RESTARTED, SERIALIZED, COMMITTED, COMMIT_REPEATED_OR_SKIPPED, EQUAL_OFFSETS, LIMITED);

  private final Target target;
  private final Map<Rule, Finding> byRule = new LinkedHashMap<>();
  private final List<Signature> signatures = new ArrayList<>();

  Findings(Target target) {
    this.target = target;
  }

  /** A second way to break a rule that has failed already only widens what that rule explains. */
  void add(Finding finding) {
    byRule.putIfAbsent(finding.rule(), finding);
    if (finding.sighting().isAboutRows() || finding.spoilsEveryStore()) {
      signatures.add(
          new Signature(
              finding.rule(), finding.spoilsEveryStore() ? Set.of() : signatureOf(finding)));
    }
  }

  /**
   * A waiver should hide as little as it can, so it keeps the fine distinctions if it has no other.
   */
  private Set<Circumstance> signatureOf(Finding finding) {
    Set<Circumstance> signature = Set.copyOf(finding.sighting().telling());

    return signature.isEmpty() && isWaived(finding.rule())
        ? finding.sighting().circumstances()
        : signature;
  }

  boolean isEmpty() {
    return byRule.isEmpty();
  }

  public Optional<Finding> of(Rule rule) {
    return Optional.ofNullable(byRule.get(rule));
  }

  /** The failure to name when a rule could not be judged: an unwaived one, if there is any. */
  public Optional<Rule> mostLikelyBlocker() {
    return firstUnwaived().or(() -> byRule.keySet().stream().findFirst());
  }

  Optional<Rule> firstUnwaived() {
    return byRule.keySet().stream().filter(rule -> !isWaived(rule)).findFirst();
  }

  /** Whether a known fault makes the kit wait in vain, so that it should stop waiting in full. */
  boolean anyStalls() {
    return byRule.values().stream()
        .anyMatch(
            finding ->
                finding.sighting().isAboutRows()
                    || finding.sighting().symptom().kind() == Kind.OVERDUE);
  }

  private boolean isWaived(Rule rule) {
    return target.waiverOf(rule.id()).isPresent();
  }

  /** Goes through a trace's symptoms in order, up to a new one or one that spoils the rest. */
  Outcome review(Trace trace) {
    List<Observation> observations = Judge.observe(trace);
    for (Observation seen : observations) {
      if (seen.symptom() == null || (seen.is(Kind.REMARK) && !target.config().get(Config.STRICT))) {
        continue;
      }
      Optional<Rule> cause = causeOf(seen);
      if (cause.isEmpty() || seen.is(Kind.HUNG)) {
        return new Outcome.New(new Sighting(trace, seen));
      } else if (spoilsTheRest(seen)) {
        return new Outcome.Explained(seen, cause.get());
      }
    }
    return new Outcome.Clean(observations);
  }

  private static boolean spoilsTheRest(Observation seen) {
    return seen.rule() == null
        || seen.is(Kind.WRONG)
        || (seen.is(Kind.THROWN) && seen.rule() != Rule.STOP_RELEASES);
  }

  private Optional<Rule> causeOf(Observation seen) {
    if (seen.rule() != null) {
      return Optional.of(seen.rule()).filter(byRule::containsKey);
    }
    boolean inQuery = seen.circumstances().contains(REAL_QUERY);
    Predicate<Circumstance> present =
        circumstance ->
            seen.circumstances().contains(circumstance)
                || (inQuery
                    && (IN_EVERY_QUERY.contains(circumstance) || !circumstance.separatesFaults()));
    return signatures.stream()
        .filter(signature -> signature.circumstances().stream().allMatch(present))
        .map(Signature::rule)
        .findFirst()
        .or(() -> inQuery ? breaksEveryQuery() : Optional.empty());
  }

  /** A wrong frame or offset may do no harm to the kit's own calls, but it does to Spark's. */
  private Optional<Rule> breaksEveryQuery() {
    return byRule.values().stream()
        .filter(
            finding -> !finding.sighting().isAboutRows() && finding.rule() != Rule.STOP_RELEASES)
        .filter(finding -> finding.sighting().symptom().kind() != Kind.REMARK)
        .map(Finding::rule)
        .findFirst();
  }

  private record Signature(Rule rule, Set<Circumstance> circumstances) {}

  /** What a trace adds to what is known. */
  sealed interface Outcome {

    /** Nothing in it casts doubt on its observations. */
    record Clean(List<Observation> observations) implements Outcome {}

    record Explained(Observation symptom, Rule cause) implements Outcome {}

    record New(Sighting sighting) implements Outcome {}
  }
}
