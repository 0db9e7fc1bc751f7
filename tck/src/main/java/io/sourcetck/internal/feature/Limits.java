package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.each;
import static io.sourcetck.internal.plan.Steps.join;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Limited;
import io.sourcetck.internal.trace.Event.Starting;

/** How much a batch may hold. */
public final class Limits {
  public static final String TINY = "a-tiny-limit";
  private static final int LARGEST_TINY_LIMIT = 3;
  private static final Step NO_LIMIT = new Limit(LimitSize.ALL_AVAILABLE);

  /** The stream has a read limit, tiny or huge. */
  public static final Feature LIMIT =
      feature("limit", "a read limit")
          .withRule(Rule.LIMIT_CHANGES_ONLY_SIZE)
          // spotless:off
          .examples(
              direct("a tiny limit", new Limit(LimitSize.ONE), append(3), append(2), BATCH, BATCH, append(1), DRAIN),
              direct("a limit across restarts", new Limit(LimitSize.THREE), append(4), append(4), BATCH, CRASH, COMMIT_AND_BATCH, COMMIT, RESTART, BATCH, new Limit(LimitSize.ONE), DRAIN),
              direct("a huge limit", new Limit(LimitSize.LARGEST), append(2), BATCH, append(2), DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.LIMIT,
                      TINY,
                      round ->
                          round.started(
                              start -> start.limit() > 0 && start.limit() <= LARGEST_TINY_LIMIT))
                  .by(each(new Limit(LimitSize.ONE), new Limit(LimitSize.THREE))),
              Choice.of(
                      Dimension.LIMIT,
                      "a-huge-limit",
                      round -> round.started(start -> start.limit() > LARGEST_TINY_LIMIT))
                  .by(new Limit(LimitSize.LARGEST)))
          // spotless:off
          .phrases(
              steps(append(4), BATCH, new Limit(LimitSize.ONE)),
              steps(append(7), BATCH, new Limit(LimitSize.THREE)))
          // spotless:on
          .occurringIn(past -> past.all(Event.class).anyMatch(Limits::bringsLimit))
          .removedBy(Limits::unlimited)
          // The batches that held a record which was already waiting when the batch before was
          // polled.
          .witnessedBy(
              trace ->
                  trace
                      .afterFirst(Limits::bringsLimit)
                      .all(Evaluated.class)
                      .filter(
                          read ->
                              read.rows().ids().stream()
                                  .anyMatch(id -> id <= read.range().start().lastId()))
                      .count())
          .unwitnessedIf(
              "The limit never split a backlog into several batches. Name an option that the source obeys with Settings.withLimitOption, and check its spelling.")
          .cause(
              (anomaly, needs) ->
                  anomaly.symptom() == Symptom.OFFSET_STALLS
                      || anomaly.symptom() == Symptom.ROWS_COME_LATE,
              "Under this limit a poll admits nothing, although records are waiting.")
          .cure(
              "Advance by at least one record from the start that Spark passed in, with arithmetic that cannot overflow.")
          .cause(
              (anomaly, needs) -> anomaly.movesKnownRows(),
              "After a batch that the limit cut short, the next batch does not begin where that one ended.")
          .cure("Let the offset say exactly where the batch ended, and begin the next batch there.")
          .build();

  /**
   * Spark overrides the source's limit, as under {@code Trigger.Once}. That is no witness of a
   * limit.
   */
  public static final Feature LIFTED =
      feature("lifted-limit", "ReadLimit.allAvailable() in place of the source's own limit")
          .withRule(Rule.LIMIT_CHANGES_ONLY_SIZE)
          .examples(direct("no limit", NO_LIMIT, append(5), BATCH, append(2), DRAIN))
          .phrases(steps(append(5), NO_LIMIT, BATCH))
          .occurringIn(past -> past.all(Limited.class).anyMatch(Limited::lifted))
          .dropping(NO_LIMIT)
          .build();

  private Limits() {}

  /** A change of the limit is a restart too, and that stays. */
  private static History unlimited(History history) {
    return history.withSteps(
        join(
            steps(NO_LIMIT),
            history.setUp().stream().filter(step -> !(step instanceof Limit)).toList(),
            history.body().changing(step -> step instanceof Limit ? RESTART : step).steps()));
  }

  private static boolean bringsLimit(Event event) {
    return (event instanceof Starting start && start.limit() > 0)
        || (event instanceof Limited limit && !limit.lifted());
  }
}
