package io.sourcetck.internal.check;

import io.sourcetck.internal.model.StoreModel;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Rows;
import io.sourcetck.internal.trace.Trace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;

/** A real query's sink keeps the first batch of each id, and gets no record twice. */
final class SinkGetsEachRowOnce implements Check {
  @Override
  public void apply(Trace trace, StoreModel model, Observations seen) {
    Function<Rows, List<Rows.Print>> comparable = Reading.comparableIn(trace, model);
    LongPredicate written = model.written(trace);
    Map<Long, Integer> firstRuns = new HashMap<>();
    Set<Long> stored = new HashSet<>();
    trace.each(
        Delivered.class,
        (batch, at) -> {
          List<Rows.Print> rows = comparable.apply(batch.rows());
          Integer first = firstRuns.putIfAbsent(batch.batchId(), at);
          if (first != null) {
            boolean byContent = BatchRun.haveOneSchema(trace, first, at);
            List<Rows.Print> before = comparable.apply(((Delivered) trace.event(first)).rows());
            RowDiff.between(
                    at,
                    (first == at - 1 ? "Run twice in the sink, batch " : "After a restart, batch ")
                        + batch.batchId(),
                    RowDiff.comparable(before, byContent),
                    RowDiff.comparable(rows, byContent),
                    model)
                .ifPresent(seen::add);
            return;
          }
          List<Long> ids = rows.stream().map(Rows.Print::id).toList();
          List<Long> unknown = ids.stream().filter(id -> !written.test(id)).toList();
          List<Long> twice = ids.stream().filter(id -> !stored.add(id)).distinct().toList();
          if (!unknown.isEmpty()) {
            seen.add(
                reach(Symptom.ROWS_UNKNOWN, at, unknown, " the sink without having been appended"));
          } else if (!twice.isEmpty()) {
            seen.add(reach(Symptom.ROWS_IN_TWO_BATCHES, at, twice, " the sink twice"));
          }
        });
  }

  private static Anomaly reach(Symptom symptom, int at, List<Long> ids, String how) {
    return Anomaly.of(
            symptom, at, RowDiff.name(ids) + (ids.size() == 1 ? " reaches" : " reach") + how)
        .withRows(List.of(), ids);
  }
}
