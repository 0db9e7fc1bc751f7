package io.sourcetck.internal.plan;

import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.CrashAtWrite;
import io.sourcetck.internal.plan.Step.Limit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A sequence of steps on one fresh store.
 *
 * @param name where the history came from, for progress lines
 * @param steps those that its mode cannot play are left out
 * @param looksBack whether the kit reads two more ranges after a batch that is empty or fails,
 *     which shows whether the offset went back
 */
public record History(String name, Mode mode, boolean looksBack, List<Step> steps) {
  /** How the name of a history begins that the planner has composed of rounds. */
  public static final String GENERATED = "generated ";

  private static final List<Step> SET_UP =
      List.of(
          Action.START_AT_LATEST,
          Action.USE_WATERMARK,
          Action.USE_OTHER_FILE_SYSTEM,
          Action.USE_SESSION_FILE_SYSTEM,
          Action.USE_LOWER_CASE,
          Action.CHANGE_ZONE,
          Action.KEEP_DATAFRAME,
          Action.USE_PLAIN_FOLDER,
          Action.POLL_EARLY);

  public History {
    steps = steps.stream().filter(mode::plays).toList();
  }

  public History(String name, Mode mode, List<Step> steps) {
    this(name, mode, true, steps);
  }

  public History withSteps(List<Step> others) {
    return new History(name, mode, looksBack, others);
  }

  /** The history with no reads but those that its steps ask for. */
  public History withoutLookingBack() {
    return new History(name, mode, false, steps);
  }

  /** Each step replaced by any number of others. */
  public History replacing(Function<Step, List<Step>> replacement) {
    return withSteps(steps.stream().map(replacement).flatMap(List::stream).toList());
  }

  public History changing(UnaryOperator<Step> change) {
    return withSteps(steps.stream().map(change).toList());
  }

  public History dropping(Predicate<Step> unwanted) {
    return withSteps(steps.stream().filter(unwanted.negate()).toList());
  }

  public History dropping(Step... unwanted) {
    return dropping(List.of(unwanted)::contains);
  }

  /** The steps at the front that only choose the stream's options. */
  public List<Step> setUp() {
    return steps.stream().takeWhile(History::isSetUp).toList();
  }

  /** Whether the step chooses something that holds for the rest of its history. */
  public static boolean isSetUp(Step step) {
    return step instanceof Limit || step instanceof CrashAtWrite || SET_UP.contains(step);
  }

  /** The history without its set-up. */
  public History body() {
    return withSteps(steps.subList(setUp().size(), steps.size()));
  }

  /** The same set-up, followed by other steps. */
  public History withBody(List<Step> body) {
    return withSteps(Stream.concat(setUp().stream(), body.stream()).toList());
  }

  /** The history with these steps between its set-up and its body. */
  public History openingWith(List<Step> opening) {
    return withBody(Stream.concat(opening.stream(), body().steps.stream()).toList());
  }

  /** With the other's kind of folder, since a known fault may be the reason for that. */
  public History inTheFolderOf(History other) {
    return openingWith(
        Stream.<Step>of(Action.USE_PLAIN_FOLDER, Action.USE_LOWER_CASE)
            .filter(other.steps::contains)
            .toList());
  }

  /** Whether a step needs this. */
  public boolean needs(Capability capability) {
    return steps.stream().anyMatch(step -> step.needs().equals(Optional.of(capability)));
  }

  /** Whether a part of it plays in another JVM. */
  public boolean leavesThisJvm() {
    return Stream.of(Capability.ANOTHER_NODE, Capability.OTHER_DRIVER, Capability.EARLIER_RELEASE)
        .anyMatch(this::needs);
  }

  /** The history with a drain at its end, which is where a lost row shows. */
  public History drained() {
    boolean ends = !steps.isEmpty() && steps.get(steps.size() - 1) == Action.DRAIN;
    return ends ? this : withSteps(Stream.concat(steps.stream(), Stream.of(Action.DRAIN)).toList());
  }

  /** Whether a subject with these capabilities can play every step. */
  public boolean fits(Set<Capability> capabilities) {
    return fittedTo(capabilities).steps.size() == steps.size();
  }

  /** The history without the steps that such a subject cannot play. */
  public History fittedTo(Set<Capability> capabilities) {
    return dropping(step -> !step.needs().map(capabilities::contains).orElse(true));
  }

  /** One history for each of the fixture's operations, if this one runs any. */
  public Stream<History> forEachOperation(List<String> names) {
    return steps.contains(Step.Operate.EACH)
        ? names.stream()
            .map(
                own ->
                    changing(step -> step.equals(Step.Operate.EACH) ? new Step.Operate(own) : step))
        : Stream.of(this);
  }

  /** Whether it is composed of rounds, rather than a scenario with one purpose. */
  public boolean isGenerated() {
    return name.startsWith(GENERATED);
  }
}
