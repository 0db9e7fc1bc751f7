package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.SERIALIZE_OFFSETS;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.batch;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.evaluating;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Round;
import io.sourcetck.internal.feature.Feature.Role;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Ranges that are read again, or while the store holds more. */
public final class Reads {
  /** A frame runs again, or its range is requested again. */
  public static final Feature SECOND_READ =
      feature("second-read", "a second read of the same rows")
          .as(Role.DETAIL)
          .withRule(Rule.BATCH_REPEATABLE)
          // spotless:off
          .examples(
              direct("the same range again", append(2), BATCH, append(3), batch(Evaluation.TWICE), reread(0, 1), reread(1, 1), append(1), reread(0, 1), DRAIN))
          // spotless:on
          // spotless:off
          .phrases(
              steps(reread(0, 1), append(2), reread(0, 1)),
              steps(append(2), BATCH, append(1), BATCH, reread(1, 1), reread(2, 1)),
              steps(append(3), batch(Evaluation.TWICE)))
          // spotless:on
          // A request counts as a read, since a source may use up its records in getBatch.
          .occurringIn(
              past ->
                  isRequestedAgain(past)
                      || past.all(Requested.class)
                          .anyMatch(
                              request ->
                                  !List.of(Evaluation.NOW, Evaluation.NEVER, Evaluation.LATE)
                                      .contains(request.evaluation())))
          .orUnseen(anomaly -> anomaly.past().isV2() || Restarts.RESTART.occursIn(anomaly))
          .about((anomaly, needs) -> anomaly.family() == Family.CHANGED_ROWS)
          .removedBy(Reads::readingOnce)
          .witnessedBy(Reads::secondReadsIn)
          // A vector that is freed or filled again changes values too.
          .cause(
              (anomaly, needs) ->
                  anomaly.family() == Family.CHANGED_ROWS && !Tasks.COLUMNAR.occursIn(anomaly),
              "A column's value is made anew at each read, as a time or a random number is.")
          .cure("Take each value from the stored record.")
          .cause(Family.LOST_ROWS, "Reading uses the records up, as a cursor or a queue does.")
          .cure("Leave the records in place until commit(), so that a range can be read again.")
          .build();

  /** The store holds more than a batch covers by the time that the batch is read. */
  public static final Feature LATE_APPEND =
      feature("late-append", "records beyond the batch's end")
          .as(Role.DETAIL)
          // spotless:off
          .examples(
              direct("appends between poll and read", append(2), POLL, append(2), READ, POLL, append(1), POLL, READ, DRAIN, POLL))
          // spotless:on
          .phrases(steps(append(1), POLL, append(1), POLL, READ))
          // A limit leaves records beyond the end too.
          .occurring(
              anomaly -> hasReadBehindTheStore(anomaly.past()) || Limits.LIMIT.occursIn(anomaly))
          .orUnseen(any -> true)
          .removedBy(
              history ->
                  history.mode().showsCalls()
                      ? readingAtOnce(history)
                      : appendingBeforePolls(history))
          .build();

  /** Spark plans each V2 batch several times before it runs it. So does a frame that runs twice. */
  public static final Feature SECOND_PLAN =
      feature("second-plan", "planning one range twice")
          .as(Role.DETAIL)
          .withRule(Rule.V2_PLAN_REPEATABLE)
          // With more in the store by the second time, it is the bounds that are wrong.
          .namingTheRuleIf((anomaly, needs) -> !needs.contains(LATE_APPEND))
          .implying(SECOND_READ)
          .occurringIn(past -> past.isV2() && isRequestedAgain(past))
          .orUnseen(anomaly -> anomaly.past().isV2())
          .removedBy(Reads::readingOnce)
          .witnessedBy(
              trace ->
                  trace
                      .all(Requested.class)
                      .filter(request -> request.evaluation() == Evaluation.TWICE && trace.isV2())
                      .count())
          .causeOfMovedRows(
              "Planning a range, or reading it, changes what the next plan of the same range holds.")
          .cure("Let neither planning nor reading use up anything that the range needs.")
          .build();

  /** A range spans several earlier ones, or is part of one. */
  public static final Feature OVERLAP =
      feature("overlapping-ranges", "a range that overlaps another")
          .as(Role.DETAIL)
          .implying(SECOND_PLAN)
          // spotless:off
          .examples(
              direct("merged ranges", append(1), BATCH, append(2), BATCH, append(1), BATCH, reread(0, 2), reread(0, Reread.ALL), reread(1, Reread.ALL), DRAIN))
          // spotless:on
          // spotless:off
          .phrases(
              steps(append(2), BATCH, reread(0, 2), reread(0, Reread.ALL)),
              steps(append(1), BATCH, append(2), BATCH, reread(0, 3), reread(1, 2), reread(1, Reread.ALL)))
          // spotless:on
          .occurring(Reads::overlapsAnother)
          .removedBy(
              history ->
                  history.changing(
                      step ->
                          step instanceof Reread read && read.span() > 1
                              ? new Reread(
                                  read.back(), 1, read.start(), read.end(), read.evaluation())
                              : step))
          .causeOfMovedRows("The rows of a range depend on which other ranges were asked for.")
          .cure(
              "Work out each batch from its own start and end, however many batches lie between them.")
          .build();

  private Reads() {}

  /** The recovery request for a finished batch does not count, since its frame is dropped. */
  private static boolean isRequestedAgain(Trace trace) {
    List<Range> asked = new ArrayList<>();
    for (Event event : trace.all(Event.class).toList()) {
      Range range =
          event instanceof Requested request
              ? request.range()
              : event instanceof Failed failed && failed.failure().call() == Call.GET_BATCH
                  ? failed.range()
                  : null;
      boolean dropped =
          event instanceof Requested request && request.evaluation() == Evaluation.NEVER;
      if (range != null && !range.isEmpty()) {
        if (!dropped && asked.stream().anyMatch(range::overlaps)) {
          return true;
        }
        asked.add(range);
      }
    }
    return false;
  }

  private static History readingOnce(History history) {
    return history
        .dropping(
            step -> step == SERIALIZE_OFFSETS || (step instanceof Reread read && read.span() > 0))
        .changing(
            step ->
                step instanceof Restart restart
                    ? new Restart(restart.crash(), restart.logsPending(), Evaluation.NEVER)
                    : evaluating(step, fate -> Evaluation.NOW));
  }

  private static long secondReadsIn(Trace trace) {
    List<Range> read =
        trace.all(Evaluated.class).filter(Round::gaveRows).map(Evaluated::range).toList();
    return read.size()
        - read.stream().map(range -> List.of(range.start(), range.end())).distinct().count();
  }

  private static boolean hasReadBehindTheStore(Trace past) {
    return IntStream.range(0, past.size())
        .anyMatch(
            at ->
                past.event(at) instanceof Evaluated read
                    && read.range().end().lastId() < past.upTo(at).lastId());
  }

  private static History readingAtOnce(History history) {
    return history
        .dropping(step -> step instanceof Reread read && read.back() > 0)
        .replacing(
            step ->
                step instanceof Reread || step instanceof Restart || step == SERIALIZE_OFFSETS
                    ? steps(BATCH, step)
                    : steps(
                        step == POLL
                            ? BATCH
                            : evaluating(
                                step, fate -> fate == Evaluation.LATE ? Evaluation.NOW : fate)));
  }

  /** In a real query a poll also says where the next crash comes, so it has to stay. */
  private static History appendingBeforePolls(History history) {
    List<Step> steps = new ArrayList<>(history.steps());
    for (int at = 1; at < steps.size(); at++) {
      if (steps.get(at - 1) == POLL && steps.get(at) instanceof Append) {
        Collections.swap(steps, at - 1, at);
      }
    }
    return history.withSteps(steps);
  }

  private static boolean overlapsAnother(Anomaly anomaly) {
    List<Range> requested =
        anomaly
            .past()
            .all(Requested.class)
            .map(Requested::range)
            .filter(range -> !range.isEmpty())
            .toList();
    return anomaly.ownRanges().stream()
        .filter(range -> !range.isEmpty())
        .anyMatch(
            range ->
                requested.stream()
                    .anyMatch(other -> other.overlaps(range) && !other.hasBoundsOf(range)));
  }
}
