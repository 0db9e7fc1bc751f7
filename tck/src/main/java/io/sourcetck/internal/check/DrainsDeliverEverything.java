package io.sourcetck.internal.check;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.model.StoreModel;
import io.sourcetck.internal.trace.Event.DrainEnd;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** A source that is polled and read for long enough delivers every record. */
final class DrainsDeliverEverything implements Check {
  @Override
  public void apply(Trace trace, StoreModel model, Observations seen) {
    trace.each(
        DrainEnded.class,
        (drain, at) -> {
          if (drain.why() != DrainEnd.BUDGET_SPENT && drain.why() != DrainEnd.REFUSED) {
            List<Long> missing = List.copyOf(model.owed(trace.upTo(at)));
            if (!missing.isEmpty()) {
              describe(trace, at, missing).forEach(seen::add);
            } else if (trace.upTo(at).batchesWithRows() > 0) {
              seen.witness(Rule.OFFSET_COVERS_AVAILABLE);
              if (trace.isAtLeastOnce()
                  && trace.upTo(at).afterFirst(Stopped.class::isInstance).batchesWithRows() > 0) {
                seen.witness(Rule.AT_LEAST_ONCE_LOSES_NOTHING);
                seen.witness(Rule.AT_LEAST_ONCE_RESTARTS);
              }
            }
          }
        });
  }

  /** What came of the records that the kit appended after giving up tells the three cases apart. */
  private static List<Anomaly> describe(Trace trace, int at, List<Long> missing) {
    if (!trace.history().mode().showsCalls()) {
      String message =
          RowDiff.name(missing)
              + (missing.size() == 1 ? " never reaches" : " never reach")
              + " the sink";
      return List.of(
          Anomaly.of(Symptom.ROWS_NEVER_ARRIVE, at, message).withRows(missing, List.of()));
    }
    Trace afterwards = trace.after(at);
    Set<Long> late = afterwards.idsRead();
    boolean stalled = afterwards.all(Polled.class).noneMatch(Polled::moved);
    if (stalled || !Collections.disjoint(late, missing)) {
      String message =
          "No offset reached " + RowDiff.name(missing) + " before the visibility deadline.";
      return List.of(
          Anomaly.of(stalled ? Symptom.OFFSET_STALLS : Symptom.ROWS_COME_LATE, at, message)
              .withRows(missing, List.of())
              .provedAt(stalled ? at : lastReadOfTheDrain(trace, at)));
    }
    boolean movedInTime =
        trace
            .upTo(at)
            .all(Polled.class)
            .filter(Polled::moved)
            .anyMatch(poll -> requireNonNull(poll.offset()).lastId() >= missing.get(0));
    String holds = trace.isAtLeastOnce() ? "No finished batch holds " : "No batch holds ";
    if (!movedInTime) {
      String message =
          holds + RowDiff.name(missing) + ", and the offset moves only after a later append.";
      return List.of(
          Anomaly.of(Symptom.ROWS_NEVER_ARRIVE, at, message)
              .withRows(missing, List.of())
              .provedAt(lastReadOfTheDrain(trace, at)));
    } else if (trace.isAtLeastOnce()) {
      String message = holds + RowDiff.name(missing) + ", though the offset has moved on.";
      return List.of(
          Anomaly.of(Symptom.ROWS_NEVER_ARRIVE, at, message).withRows(missing, List.of()));
    }
    // Rows that different batches lacked may have been lost in different ways.
    List<Evaluated> reads =
        trace
            .upTo(at)
            .all(Evaluated.class)
            .filter(read -> !read.range().isEmpty())
            .sorted(
                Comparator.comparingInt((Evaluated read) -> read.range().end().index())
                    .thenComparingInt(read -> -read.range().start().index()))
            .toList();
    Map<Optional<Range>, List<Long>> byRange = new LinkedHashMap<>();
    Map<Evaluated, Long> newest = new LinkedHashMap<>();
    reads.forEach(
        read -> newest.put(read, read.rows().ids().stream().max(Long::compare).orElse(0L)));
    missing.forEach(
        id -> byRange.computeIfAbsent(rangeDueFor(id, newest), range -> new ArrayList<>()).add(id));
    return byRange.entrySet().stream()
        .map(
            lost ->
                Anomaly.of(
                        Symptom.ROWS_NEVER_ARRIVE,
                        at,
                        holds + RowDiff.name(lost.getValue()) + ", though the offset has moved on.")
                    .withRows(lost.getValue(), List.of())
                    .about(lost.getKey().stream().toList()))
        .toList();
  }

  /** The last batch that the drain read after giving up, which is part of the evidence. */
  private static int lastReadOfTheDrain(Trace trace, int at) {
    int step = trace.entries().get(at).step();
    return IntStream.range(at, trace.size())
        .filter(
            later ->
                trace.entries().get(later).step() == step
                    && trace.event(later) instanceof Evaluated)
        .max()
        .orElse(at);
  }

  /**
   * The first batch whose end was polled after the record was appended. Where several batches work
   * off one backlog, it is the first of them that got past the record.
   *
   * @param newest each read with the highest id that it held, by its end and the narrowest first
   */
  private static Optional<Range> rangeDueFor(long id, Map<Evaluated, Long> newest) {
    List<Range> due = new ArrayList<>();
    for (Map.Entry<Evaluated, Long> read : newest.entrySet()) {
      Range range = read.getKey().range();
      boolean sameBacklog =
          due.isEmpty()
              || (range.end().lastId() == due.get(0).end().lastId()
                  && !range.overlaps(due.get(due.size() - 1)));
      if (range.end().lastId() >= id && sameBacklog) {
        due.add(range);
        if (read.getValue() > id || read.getValue() == 0) {
          break;
        }
      }
    }
    return due.stream().reduce((earlier, later) -> later);
  }
}
