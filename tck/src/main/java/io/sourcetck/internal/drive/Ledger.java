package io.sourcetck.internal.drive;

import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Mark;
import io.sourcetck.internal.trace.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Keeps account of which appended records the source still owes. */
final class Ledger {
  private final TreeSet<Long> undelivered = new TreeSet<>();
  private final List<Evaluated> reads = new ArrayList<>();
  private long lastId;

  /** A stream that starts at "latest" may skip the ids up to this one. */
  private long optionalUpTo;

  private boolean startIsOpen;

  void appended(List<Long> ids) {
    undelivered.addAll(ids);
    lastId = ids.get(ids.size() - 1);
  }

  long lastId() {
    return lastId;
  }

  long optionalUpTo() {
    return optionalUpTo;
  }

  /** "Latest" binds only once an offset is logged. Until then each instance may choose anew. */
  void instanceStarts(boolean atLatest, boolean anyOffsetLogged) {
    startIsOpen = atLatest && !anyOffsetLogged;
  }

  void polled(boolean inOutage) {
    if (startIsOpen) {
      optionalUpTo = lastId;
      startIsOpen = inOutage;
    }
  }

  void read(Evaluated read) {
    reads.add(read);
    settle(read.rows().ids());
  }

  /** These records arrived, or need not. */
  void settle(List<Long> ids) {
    ids.forEach(undelivered::remove);
  }

  /** Falls with every new row, owed or not, and so shows that a source is making progress. */
  int undeliveredCount() {
    return undelivered.size();
  }

  boolean allDelivered() {
    return undelivered.isEmpty();
  }

  /** The records that must still arrive. */
  SortedSet<Long> owed() {
    return undelivered.tailSet(optionalUpTo, false);
  }

  /** Those of them that cannot be hiding in a batch up to {@code end} that was never run. */
  SortedSet<Long> owedBeyond(Mark end) {
    long hidden = gaps(reads, end).stream().mapToLong(gap -> gap.end().lastId()).max().orElse(0);
    return undelivered.tailSet(Math.max(optionalUpTo, hidden), false);
  }

  /** The stretches up to the mark that no evaluation has covered. */
  List<Gap> unread(Mark end) {
    return gaps(reads, end);
  }

  /** The oldest records, as far as they are known to lie at or below the mark. */
  List<Long> idsUpTo(Mark end) {
    List<Evaluated> below =
        reads.stream().filter(read -> !end.isBefore(read.range().end())).toList();
    Mark known = gaps(below, end).stream().map(Gap::start).findFirst().orElse(end);
    return below.stream()
        .filter(read -> !known.isBefore(read.range().end()))
        .flatMap(read -> read.rows().ids().stream())
        .distinct()
        .sorted()
        .toList();
  }

  private static List<Gap> gaps(List<Evaluated> reads, Mark end) {
    List<Range> ranges =
        reads.stream()
            .map(Evaluated::range)
            .sorted(Comparator.comparingInt(range -> range.start().index()))
            .toList();
    List<Gap> gaps = new ArrayList<>();
    Mark reached = Mark.NONE;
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

  record Gap(Mark start, Mark end) {}
}
