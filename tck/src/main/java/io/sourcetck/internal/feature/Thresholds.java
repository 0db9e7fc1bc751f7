package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.append;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.PolledByQuery;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sizes and counts that a fault may need. Their values come from its shrunk history. */
public final class Thresholds {
  /** Below this, a second record is likely to matter only because it is not the first. */
  private static final int SMALLEST_PAGE = 5;

  private static final int SHORTEST_LONG_HISTORY = 12;

  /**
   * A batch covers exactly one record, which is where a bound that is off by one leaves nothing.
   */
  private static final Feature LONE_RECORD =
      feature("lone-record", "a batch of one row")
          .ofSize(1)
          .occurring(
              anomaly ->
                  anomaly.past().all(Appended.class).anyMatch(append -> append.ids().size() == 1)
                      || Limits.LIMIT.occursIn(anomaly))
          .removedBy(history -> history.changing(step -> step.equals(append(1)) ? append(2) : step))
          .cause("A batch of one row goes wrong, and one of two rows does not.")
          .cure(
              "Look at the test for an empty range, and at each bound that has one added or taken off.")
          .build();

  private Thresholds() {}

  /**
   * The thresholds that a shrunk history may have reached, in the order in which to try them.
   *
   * @param needsFeatures whether the fault needs features, which take a few rows to bring about
   */
  public static List<Feature> reachedIn(Anomaly anomaly, boolean needsFeatures) {
    List<Feature> reached = new ArrayList<>();
    int batch = largestBatchIn(anomaly.past());
    int rows = recordsIn(anomaly.past());
    if (batch >= (needsFeatures ? SMALLEST_PAGE : 2)) {
      reached.add(largeBatch(batch));
    }
    if (rows >= SMALLEST_PAGE) {
      reached.add(manyRows(rows));
    }
    if (anomaly.step() >= SHORTEST_LONG_HISTORY) {
      reached.add(longHistory(callsIn(anomaly.past()), anomaly.step()));
    }
    // Most shrunk histories have such batches, so it is asked only where nothing else is known.
    if (!needsFeatures && batch == 1 && anomaly.family() == Family.LOST_ROWS) {
      reached.add(LONE_RECORD);
    }
    return reached;
  }

  /** One batch covers at least this many records. */
  static Feature largeBatch(int rows) {
    return feature("large-batch", "a batch of " + rows + " rows")
        .ofSize(rows)
        .occurringIn(past -> largestBatchIn(past) >= rows)
        .removedBy(history -> withBatchesBelow(rows, history))
        .cause(
            (anomaly, needs) -> rows >= SMALLEST_PAGE,
            "A batch of " + rows + " rows goes wrong, and the same rows in smaller batches do not.")
        .cure(
            "Look at how a range is cut into pages, buffers, listings or tasks of about that size.")
        .build();
  }

  /** The store holds at least this many records, however they are cut into batches. */
  static Feature manyRows(int rows) {
    return feature("many-rows", rows + " records in the store")
        .ofSize(rows)
        .occurringIn(past -> recordsIn(past) >= rows)
        .removedBy(history -> withRecordsBelow(rows, history))
        .build();
  }

  /**
   * The source has been called about this often. Which call is counted is not known, so half will
   * do.
   */
  private static Feature longHistory(long calls, int steps) {
    return feature("long-history", "a history of " + steps + " steps")
        .ofSize(steps)
        .occurringIn(past -> callsIn(past) > calls / 2)
        .removedBy(
            history ->
                history.withSteps(history.steps().stream().limit(steps / 3).toList()).drained())
        .build();
  }

  static int recordsIn(Trace trace) {
    return recordsIn(trace.all(Appended.class));
  }

  private static int recordsIn(Stream<Appended> appends) {
    return (int) appends.mapToLong(append -> append.lastId() - append.firstId() + 1).sum();
  }

  private static long callsIn(Trace trace) {
    return trace
        .all(Event.class)
        .filter(
            event ->
                event instanceof Polled
                    || event instanceof PolledByQuery
                    || event instanceof Starting)
        .count();
  }

  /** The largest range that was asked for, or the largest backlog that waited for one. */
  private static int largestBatchIn(Trace trace) {
    List<Appended> appends = trace.all(Appended.class).toList();
    int largest = 0;
    int backlog = 0;
    for (Event event : trace.all(Event.class).toList()) {
      if (event instanceof Appended append) {
        backlog += recordsIn(Stream.of(append));
      } else if (event instanceof Evaluated || event instanceof Delivered) {
        backlog = 0;
      } else if (event instanceof Requested request) {
        Range range = request.range();
        Stream<Appended> covered =
            appends.stream()
                .filter(
                    append ->
                        range.start().lastId() < append.firstId()
                            && append.lastId() <= range.end().lastId());
        largest = Math.max(largest, recordsIn(covered));
      }
      largest = Math.max(largest, backlog);
    }
    return largest;
  }

  /** A batch runs whenever the backlog is about to get that large. An append fills two at most. */
  private static History withBatchesBelow(int rows, History history) {
    List<Step> steps = new ArrayList<>();
    int backlog = 0;
    for (Step step : history.steps()) {
      int left = step instanceof Append append ? Math.min(append.count(), 2 * (rows - 1)) : 0;
      while (left > 0) {
        if (backlog == rows - 1) {
          steps.add(BATCH);
          backlog = 0;
        }
        int part = Math.min(left, rows - 1 - backlog);
        steps.add(append(part));
        backlog += part;
        left -= part;
      }
      if (!(step instanceof Append)) {
        steps.add(step);
        backlog = step instanceof Batch || step == DRAIN ? 0 : backlog;
      }
    }
    return history.withSteps(steps);
  }

  /** The largest appends shrink first. If single records are still too many, the last ones go. */
  private static History withRecordsBelow(int rows, History history) {
    List<Integer> counts =
        history.steps().stream()
            .filter(Append.class::isInstance)
            .map(step -> ((Append) step).count())
            .toList();
    int most =
        IntStream.iterate(rows - 1, cap -> cap > 1, cap -> cap - 1)
            .filter(cap -> counts.stream().mapToInt(count -> Math.min(count, cap)).sum() < rows)
            .findFirst()
            .orElse(1);
    List<Step> steps = new ArrayList<>();
    int total = 0;
    for (Step step : history.steps()) {
      int count = step instanceof Append append ? Math.min(append.count(), most) : 0;
      total += count;
      if (count == 0 || total < rows) {
        steps.add(count == 0 ? step : append(count));
      }
    }
    return history.withSteps(steps);
  }
}
