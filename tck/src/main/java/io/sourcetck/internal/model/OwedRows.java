package io.sourcetck.internal.model;

import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.AtLeastOnceDeclared;
import io.sourcetck.internal.trace.Event.Changed;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.PolledByQuery;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Event.RolledBack;
import io.sourcetck.internal.trace.Event.StartChosen;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.Struck;
import io.sourcetck.internal.trace.Event.WriteBegan;
import io.sourcetck.internal.trace.PolledOffset;
import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Rows;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Follows a history event by event, and knows which records the source still owes. A player asks it
 * what to wait for, and the checks ask it afterwards.
 */
public final class OwedRows {
  private final TreeSet<Long> undelivered = new TreeSet<>();
  private final List<Evaluated> reads = new ArrayList<>();
  private final Set<Long> batchesInSink = new HashSet<>();
  private final OpenWrites writes = new OpenWrites();

  /** The records that first arrived in the last batch, under at-least-once delivery. */
  private final Set<Long> inLastBatch = new HashSet<>();

  /** The changes that a stream which begins with a snapshot of its store may yet fold into it. */
  private final List<Changed> beforeTheBeginning = new ArrayList<>();

  private boolean hasBegun;

  private long lastBatch = -1;
  private boolean atLeastOnce;
  private PolledOffset requested = PolledOffset.NONE;
  private long lastId;

  /** The stream's start may leave out the ids up to this one. */
  private long optionalUpTo;

  private boolean startIsOpen;
  private boolean startWasPassedOver;
  private boolean inOutage;

  /** The state at the end of a trace. */
  public static OwedRows after(Trace trace) {
    OwedRows rows = new OwedRows();
    trace.all(Event.class).forEach(rows::accept);
    return rows;
  }

  public void accept(Event event) {
    writes.accept(event);
    followBeginning(event);
    if (event instanceof WriteBegan write) {
      // A batch may hold these before the write is known to have ended.
      undelivered.addAll(write.ids());
      lastId = write.lastId();
    } else if (event instanceof Appended append && append.lastId() > lastId) {
      undelivered.addAll(append.ids());
      lastId = append.lastId();
    } else if (event instanceof Changed change) {
      recordChanged(change);
    } else if (event instanceof Struck) {
      inOutage = true;
    } else if (event instanceof AtLeastOnceDeclared) {
      atLeastOnce = true;
    } else if (event instanceof RolledBack givenUp) {
      givenUp.write().ids().forEach(undelivered::remove);
    } else if (event instanceof StartChosen start) {
      optionalUpTo = start.id() - 1;
    } else if (event instanceof StoreChanged change) {
      storeChanged(change);
    } else if (event instanceof Starting start) {
      // "Latest" binds only once an offset is logged. Until then each instance may choose anew.
      startIsOpen = start.latest() && !start.resumes();
    } else if ((event instanceof Polled || event instanceof PolledByQuery) && startIsOpen) {
      optionalUpTo = lastId;
      startIsOpen = inOutage;
    } else if (event instanceof Requested request) {
      PolledOffset end = request.range().end();
      requested = requested.isBefore(end) ? end : requested;
      if (!request.range().isEmpty() && request.evaluation() != Evaluation.NEVER) {
        batchBegins(end.index());
      }
    } else if (event instanceof Evaluated read) {
      reads.add(read);
      arrived(read.rows());
    } else if (event instanceof Delivered batch
        && (batchesInSink.add(batch.batchId()) || atLeastOnce)) {
      batchBegins(batch.batchId());
      arrived(batch.rows());
    }
  }

  private void followBeginning(Event event) {
    if (event instanceof Changed change) {
      beforeTheBeginning.add(change);
    } else if (event instanceof Starting start) {
      hasBegun = start.resumes();
    } else if (event instanceof Delivered) {
      hasBegun = true;
    } else if (!hasBegun && (event instanceof Polled || event instanceof PolledByQuery)) {
      beforeTheBeginning.stream().flatMap(Changed::idsThatNoSnapshotHolds).forEach(this::release);
      hasBegun = event instanceof Polled poll && poll.offset() != null;
    }
  }

  /** A batch that runs again had not finished, so what it gave the first time does not count. */
  private void batchBegins(long batch) {
    if (batch == lastBatch) {
      undelivered.addAll(inLastBatch);
    }
    inLastBatch.clear();
    lastBatch = batch;
  }

  private void arrived(Rows rows) {
    for (long id : rows.ids()) {
      startWasPassedOver |= id <= optionalUpTo;
      if (undelivered.remove(id) && atLeastOnce) {
        inLastBatch.add(id);
      }
    }
  }

  private void recordChanged(Changed change) {
    KnownContentModel model = KnownContentModel.of(change.delivery());
    lastId = change.changeId();
    if (model.owes(change)) {
      undelivered.add(change.changeId());
    }
    if (!model.owesChangedRecords()) {
      release(change.id());
    }
  }

  private void release(long id) {
    undelivered.remove(id);
    inLastBatch.remove(id);
  }

  /** Whether an at-least-once source may yet have to deliver the record, whatever is committed. */
  public boolean mayBeDueAgain(long id) {
    return atLeastOnce && (undelivered.contains(id) || inLastBatch.contains(id));
  }

  private void storeChanged(StoreChanged change) {
    inOutage = change.effect() == Effect.BEGINS_AN_OUTAGE;
    if (change.lossTolerated()) {
      change.ids().forEach(this::release);
    }
  }

  public boolean inOutage() {
    return inOutage;
  }

  /** The records that the stream's start has left out, if it has left out all that it may. */
  public SortedSet<Long> leftOut() {
    return startWasPassedOver
        ? Collections.emptySortedSet()
        : undelivered.headSet(optionalUpTo, true);
  }

  /** Falls with every new row, owed or not, and so shows that a source is making progress. */
  public int undeliveredCount() {
    return undelivered.size();
  }

  /**
   * The records that have not arrived, less those that the stream's start may leave out. While a
   * transaction is open, a source may hold all of them back.
   */
  public SortedSet<Long> awaited() {
    return writes.anyIsOpen()
        ? Collections.emptySortedSet()
        : undelivered.tailSet(optionalUpTo, false);
  }

  /** Those of them that cannot be hiding in a batch that was never run. */
  public SortedSet<Long> owed() {
    long hidden = unread().stream().mapToLong(gap -> gap.end().lastId()).max().orElse(0);
    return hidden > optionalUpTo && !writes.anyIsOpen()
        ? undelivered.tailSet(hidden, false)
        : awaited();
  }

  /** The stretches that were requested, and that no evaluation has covered. */
  public List<Gap> unread() {
    return gaps(reads, requested);
  }

  /** The oldest records, as far as they are known to lie at or below the mark. */
  public List<Long> idsUpTo(PolledOffset end) {
    List<Evaluated> below =
        reads.stream().filter(read -> !end.isBefore(read.range().end())).toList();
    PolledOffset known = gaps(below, end).stream().map(Gap::start).findFirst().orElse(end);
    return below.stream()
        .filter(read -> !known.isBefore(read.range().end()))
        .flatMap(read -> read.rows().ids().stream())
        .distinct()
        .sorted()
        .toList();
  }

  private static List<Gap> gaps(List<Evaluated> reads, PolledOffset end) {
    List<Range> ranges =
        reads.stream()
            .map(Evaluated::range)
            .sorted(Comparator.comparingInt(range -> range.start().index()))
            .toList();
    List<Gap> gaps = new ArrayList<>();
    PolledOffset reached = PolledOffset.NONE;
    for (Range range : ranges) {
      if (reached.isBefore(range.start())) {
        gaps.add(new Gap(reached, range.start()));
      }
      reached = reached.isBefore(range.end()) ? range.end() : reached;
    }
    if (reached.isBefore(end)) {
      gaps.add(new Gap(reached, end));
    }
    return gaps;
  }

  /** The offsets between which nothing was read. */
  public record Gap(PolledOffset start, PolledOffset end) {}
}
