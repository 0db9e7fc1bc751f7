package io.sourcetck.internal.check;

import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.trace.Event.DataFrameReused;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Rows;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * One run of a batch, by the kit or by a real query.
 *
 * @param start where the batch begins, as a number that rises with the stream
 * @param end where it ends, and the next one begins
 */
record BatchRun(int at, String name, long start, long end, Rows rows) {
  static List<BatchRun> allIn(Trace trace) {
    List<BatchRun> runs = new ArrayList<>();
    trace.each(
        Evaluated.class,
        (read, at) ->
            runs.add(
                new BatchRun(
                    at,
                    read.range().toString(),
                    read.range().start().index(),
                    read.range().end().index(),
                    read.rows())));
    trace.each(
        Delivered.class,
        (batch, at) ->
            runs.add(
                new BatchRun(
                    at,
                    "batch " + batch.batchId(),
                    batch.batchId(),
                    batch.batchId() + 1,
                    batch.rows())));
    return runs;
  }

  /** Visits each replay, after the first run of its batch. */
  static void eachReplay(Trace trace, BiConsumer<BatchRun, BatchRun> action) {
    Map<List<Long>, BatchRun> firsts = new HashMap<>();
    for (BatchRun run : allIn(trace)) {
      BatchRun first = firsts.putIfAbsent(List.of(run.start, run.end), run);
      if (first != null) {
        action.accept(first, run);
      }
    }
  }

  /** The changes of the schema since the stream of the first of two runs was loaded. */
  static List<Action> schemaChangesBetween(Trace trace, int first, int again) {
    return trace.upTo(again).after(loadOf(trace, first)).schemaChanges();
  }

  /**
   * Whether two runs met one schema, in their streams and in the store. A release may change it.
   */
  static boolean haveOneSchema(Trace trace, int first, int again) {
    return schemaChangesBetween(trace, first, again).isEmpty()
        && (trace.upTo(first).host() == Host.EARLIER_RELEASE)
            == (trace.upTo(again).host() == Host.EARLIER_RELEASE);
  }

  private static int loadOf(Trace trace, int run) {
    int start = trace.upTo(run).lastIndexOf(Starting.class::isInstance);
    return start > 0 && trace.event(start - 1) instanceof DataFrameReused
        ? loadOf(trace, start - 1)
        : start;
  }

  boolean liesBefore(BatchRun other) {
    return end <= other.start;
  }
}
