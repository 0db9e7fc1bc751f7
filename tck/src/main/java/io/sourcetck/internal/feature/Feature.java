package io.sourcetck.internal.feature;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.LongRun;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Something that a subject may have or undergo. A feature knows how to bring itself about, how to
 * tell that it did, and how to take itself out of a history, which shows whether a fault needs it.
 */
public final class Feature {
  /** How much a feature says about a fault, and about a history from which it is taken. */
  public enum Role {
    /** Every stream meets it, so two faults that share it have little in common. */
    ORDINARY,
    /** A way of looking at a batch. A history without it still tests what it was written for. */
    DETAIL,
    /** It runs code of the source that nothing else does. */
    CENTRAL
  }

  private final FeatureBuilder parts;

  Feature(FeatureBuilder parts) {
    this.parts = parts;
  }

  /**
   * Begins a feature.
   *
   * @param id stands in the ids of faults, which users store in waivers and baselines
   * @param phrase completes the sentence "The fault needs ..."
   */
  public static FeatureBuilder feature(String id, String phrase) {
    return new FeatureBuilder(id, phrase);
  }

  public String id() {
    return parts.id;
  }

  public String phrase() {
    return parts.phrase;
  }

  public Role role() {
    return parts.role;
  }

  public boolean standsInIds() {
    return parts.standsInIds;
  }

  /** Whether its histories must count open resources, even if they then have to play alone. */
  public boolean showsLeaks() {
    return parts.showsLeaks;
  }

  /** The count of rows or steps that it takes, if it is a threshold, and otherwise 0. */
  public int size() {
    return parts.size;
  }

  /** The rule that a fault breaks which needs this feature. */
  public Optional<Rule> rule() {
    return parts.rules.stream().findFirst();
  }

  public boolean hasRule(Rule rule) {
    return parts.rules.contains(rule);
  }

  /** Whether the other comes with this one, directly or through a third. */
  public boolean brings(Feature other) {
    return parts.implied.stream()
        .anyMatch(implied -> implied.equals(other) || implied.brings(other));
  }

  public List<History> examples() {
    return parts.examples;
  }

  /** At most this many histories that can be written only once another one has gone right. */
  public List<History> historiesAfter(Trace trace, int most) {
    return parts.historiesAfter.apply(trace, most);
  }

  /** Its values for the planner, given the names of the fixture's own operations. */
  public List<Choice> choices(List<String> operations) {
    return parts.choices.apply(operations);
  }

  public List<List<Step>> phrases() {
    return parts.phrases;
  }

  public List<LongRun> longRuns() {
    return List.copyOf(parts.longRuns);
  }

  /** Whether it came before the anomaly. Where the calls are hidden: whether it may have. */
  public boolean occursIn(Anomaly anomaly) {
    Predicate<Anomaly> guess = anomaly.showsCalls() ? null : parts.mayOccur;
    return requireNonNull(guess == null ? parts.occurs : guess).test(anomaly);
  }

  /** The history, changed as little as will keep this feature from coming about. */
  public History without(History history) {
    return requireNonNull(parts.removal).apply(history);
  }

  /** Asked where the feature could not be taken away, with what the anomaly is known to need. */
  public boolean isWhatItIsAbout(Anomaly anomaly, List<Feature> needs) {
    return parts.isAbout.test(anomaly, needs);
  }

  /** Whether a fault that needs this feature, among these others, belongs under its rule. */
  public boolean namesTheRule(Anomaly anomaly, List<Feature> needs) {
    return rule().isPresent() && parts.namesTheRule.test(anomaly, needs);
  }

  /** How often the trace shows that it put its rule to the test. */
  public long witnessesIn(Trace trace) {
    return parts.witnesses.applyAsLong(trace);
  }

  /** Why a whole run may have no witness. Empty where the examples alone must bring one. */
  public Optional<String> whyUnwitnessed() {
    return Optional.ofNullable(parts.whyUnwitnessed);
  }

  /**
   * What follows for the source's code from an anomaly that needs this feature, if anything does.
   */
  public <T> Optional<T> causeOf(
      Anomaly anomaly, List<Feature> needs, BiFunction<String, @Nullable String, T> withItsCure) {
    return parts.causes.stream()
        .flatMap(
            each ->
                each
                    .cause()
                    .apply(anomaly, needs)
                    .map(text -> withItsCure.apply(text, each.cure()))
                    .stream())
        .findFirst();
  }

  @Override
  public String toString() {
    return id();
  }
}
