package io.sourcetck.internal.feature;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.LongRun;
import io.sourcetck.internal.feature.Feature.Role;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the parts of a {@link Feature}. It must be told how the feature occurs and is removed.
 */
public final class FeatureBuilder {
  final String id;
  final String phrase;
  final List<LongRun> longRuns = new ArrayList<>();
  final List<Explanation> causes = new ArrayList<>();
  Role role = Role.CENTRAL;
  boolean standsInIds = true;
  boolean showsLeaks;
  int size;
  List<Rule> rules = List.of();
  List<Feature> implied = List.of();
  List<History> examples = List.of();
  BiFunction<Trace, Integer, List<History>> historiesAfter = (trace, most) -> List.of();
  Function<List<String>, List<Choice>> choices = operations -> List.of();
  List<List<Step>> phrases = List.of();
  BiPredicate<Anomaly, List<Feature>> isAbout = (anomaly, needs) -> false;
  BiPredicate<Anomaly, List<Feature>> namesTheRule = (anomaly, needs) -> true;
  ToLongFunction<Trace> witnesses = trace -> 0;
  @Nullable Predicate<Anomaly> occurs;
  @Nullable Predicate<Anomaly> mayOccur;
  @Nullable UnaryOperator<History> removal;
  @Nullable String whyUnwitnessed;

  FeatureBuilder(String id, String phrase) {
    this.id = id;
    this.phrase = phrase;
  }

  public FeatureBuilder as(Role given) {
    role = given;
    return this;
  }

  FeatureBuilder leftOutOfIds() {
    standsInIds = false;
    return as(Role.ORDINARY);
  }

  FeatureBuilder showingLeaks() {
    showsLeaks = true;
    return this;
  }

  FeatureBuilder ofSize(int count) {
    size = count;
    return as(Role.ORDINARY);
  }

  /** The first is the rule of a fault that needs it. It alone puts the others to the test. */
  public FeatureBuilder withRule(Rule... given) {
    rules = List.of(given);
    return this;
  }

  FeatureBuilder namingTheRuleIf(BiPredicate<Anomaly, List<Feature>> condition) {
    namesTheRule = condition;
    return this;
  }

  /** These come with it, and so say nothing more where it is needed. */
  public FeatureBuilder implying(Feature... others) {
    implied = List.of(others);
    return this;
  }

  /** Its boundary cases, which every profile plays first. */
  public FeatureBuilder examples(History... histories) {
    return examples(List.of(histories));
  }

  public FeatureBuilder examples(List<History> histories) {
    examples = histories;
    return this;
  }

  FeatureBuilder following(BiFunction<Trace, Integer, List<History>> histories) {
    historiesAfter = histories;
    return this;
  }

  /** Values that the planner pairs with every other. */
  public FeatureBuilder composedAs(Choice... values) {
    return composedAs(operations -> List.of(values));
  }

  public FeatureBuilder composedAs(Function<List<String>, List<Choice>> forOperations) {
    choices = forOperations;
    return this;
  }

  /** Short runs of steps that the planner deals out between its rounds. */
  @SafeVarargs
  public final FeatureBuilder phrases(List<Step>... given) {
    phrases = new ArrayList<>();
    for (List<Step> each : given) {
      phrases.add(each);
    }
    return this;
  }

  /** Something that can be counted, and the steps that add one. */
  public FeatureBuilder counting(String name, int count, Step... one) {
    longRuns.add(new LongRun(name, count, List.of(one)));
    return this;
  }

  public FeatureBuilder occurring(Predicate<Anomaly> before) {
    occurs = before;
    return this;
  }

  /** It occurs where this holds of the anomaly's past. */
  public FeatureBuilder occurringIn(Predicate<Trace> past) {
    return occurring(anomaly -> past.test(anomaly.past()));
  }

  public FeatureBuilder occurringAs(Class<? extends Event> event) {
    return occurringIn(past -> past.has(event));
  }

  /** Whether it may have occurred, where the trace does not show the source's calls. */
  FeatureBuilder orUnseen(Predicate<Anomaly> before) {
    mayOccur = before;
    return this;
  }

  /** It is these changes of the store, and a batch with rows after one is a witness. */
  public FeatureBuilder being(Action... changes) {
    return occurringIn(past -> Stream.of(changes).anyMatch(past::has))
        .dropping(changes)
        .witnessedBy(
            trace ->
                Stream.of(changes).mapToLong(each -> trace.since(each).batchesWithRows()).sum());
  }

  public FeatureBuilder removedBy(UnaryOperator<History> change) {
    removal = change;
    return this;
  }

  public FeatureBuilder dropping(Step... steps) {
    return removedBy(history -> history.dropping(steps));
  }

  FeatureBuilder about(BiPredicate<Anomaly, List<Feature>> condition) {
    isAbout = condition;
    return this;
  }

  public FeatureBuilder witnessedBy(ToLongFunction<Trace> count) {
    witnesses = count;
    return this;
  }

  /** Each batch with rows after such an event is a witness. */
  public FeatureBuilder witnessedAfter(Class<? extends Event> event) {
    return witnessedBy(trace -> trace.afterFirst(event::isInstance).batchesWithRows());
  }

  /** Each such event is an occurrence and a witness. */
  public <E extends Event> FeatureBuilder shownBy(Class<E> event, Predicate<E> condition) {
    return occurringIn(past -> past.all(event).anyMatch(condition))
        .witnessedBy(trace -> trace.all(event).filter(condition).count());
  }

  public FeatureBuilder unwitnessedIf(String reason) {
    whyUnwitnessed = reason;
    return this;
  }

  /** Of several causes, the first that fits is given. */
  public FeatureBuilder cause(BiFunction<Anomaly, List<Feature>, Optional<String>> ifAny) {
    causes.add(new Explanation(ifAny, null));
    return this;
  }

  public FeatureBuilder cause(BiPredicate<Anomaly, List<Feature>> fits, String text) {
    return cause((anomaly, needs) -> Optional.of(text).filter(any -> fits.test(anomaly, needs)));
  }

  public FeatureBuilder cause(String text) {
    return cause((anomaly, needs) -> true, text);
  }

  public FeatureBuilder cause(Family family, String text) {
    return cause((anomaly, needs) -> anomaly.family() == family, text);
  }

  public FeatureBuilder cause(Symptom symptom, String text) {
    return cause((anomaly, needs) -> anomaly.symptom() == symptom, text);
  }

  public FeatureBuilder causeOfWrongRows(String text) {
    return cause((anomaly, needs) -> anomaly.harm() == Harm.WRONG_ROWS, text);
  }

  /** For a cause that speaks of positions, which a row that was never appended does not have. */
  public FeatureBuilder causeOfMovedRows(String text) {
    return cause((anomaly, needs) -> anomaly.movesKnownRows(), text);
  }

  /** What mends the cause just before it. A cause that leaves several flaws open has no cure. */
  public FeatureBuilder cure(String text) {
    causes.add(new Explanation(causes.remove(causes.size() - 1).cause(), text));
    return this;
  }

  public Feature build() {
    requireNonNull(occurs, () -> id + " does not say how it occurs");
    requireNonNull(removal, () -> id + " does not say how it is removed");
    return new Feature(this);
  }

  /** A cause, where it fits, and its cure. */
  record Explanation(
      BiFunction<Anomaly, List<Feature>, Optional<String>> cause, @Nullable String cure) {}
}
