package io.sourcetck.internal.drive;

import io.sourcetck.internal.trace.Mark;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Spark's side of the protocol: which offsets were polled, logged, requested and committed. Every
 * range that the player asks for comes from here, which keeps it within the commit bounds.
 */
final class OffsetLog {
  /** The offsets that may still be used, oldest first. The first is the last commit, or None. */
  private final List<Mark> usable = new ArrayList<>(List.of(Mark.NONE));

  /** The end of each logged batch, after None. A no-data batch repeats its predecessor's. */
  private final List<Mark> logged = new ArrayList<>(List.of(Mark.NONE));

  private Mark requested = Mark.NONE;
  private int marks;

  /** The newest mark, which is a new one unless the JSON is unchanged. */
  Mark polled(String json, long lastId, int instance) {
    if (newest().isNone() || !newest().json().equals(json)) {
      usable.add(new Mark(++marks, json, lastId, instance));
    }
    return newest();
  }

  Mark newest() {
    return usable.get(usable.size() - 1);
  }

  Mark committed() {
    return usable.get(0);
  }

  /** The end of the last batch that the source was asked for. */
  Mark requested() {
    return requested;
  }

  Mark lastLogged() {
    return logged.get(logged.size() - 1);
  }

  /** The start of the last logged batch. */
  Mark lastLoggedStart() {
    return logged.get(Math.max(0, logged.size() - 2));
  }

  /** The end of the next batch. One that is already in the log must run before any other. */
  Mark nextEnd() {
    return requested.isBefore(lastLogged()) ? lastLogged() : newest();
  }

  /** Logs the next batch, if a poll has brought one. */
  void logNext() {
    logUpTo(nextEnd());
  }

  /** Spark logs a batch before it asks for it. */
  void requesting(Mark end) {
    logUpTo(end);
    requested = requested.isBefore(end) ? end : requested;
  }

  private void logUpTo(Mark end) {
    if (lastLogged().isBefore(end)) {
      logged.add(end);
    }
  }

  /** The logged offsets that are processed but not committed. */
  List<Mark> dueForCommit() {
    return logged.stream()
        .filter(mark -> committed().isBefore(mark) && !requested.isBefore(mark))
        .distinct()
        .toList();
  }

  /** Spark commits a batch once the next one is logged: a no-data batch, if there is no other. */
  void committing(Mark offset) {
    logNext();
    if (lastLoggedStart().isBefore(offset)) {
      logged.add(offset);
    }
    usable.removeIf(mark -> mark.isBefore(offset));
  }

  /** Only offsets that reached the log bind the next instance. */
  void forgetUnlogged() {
    usable.retainAll(new HashSet<>(logged));
  }

  /** The usable offset that lies this many before the end of the next batch, or the oldest. */
  Mark before(Mark end, int count) {
    return usable.get(Math.max(0, usable.indexOf(end) - count));
  }

  /** The oldest usable offset that is not before the mark. */
  Mark atOrAfter(Mark limit) {
    return usable.stream().filter(mark -> !mark.isBefore(limit)).findFirst().orElseThrow();
  }

  /** The newest usable offset that is not after the mark. */
  Mark atOrBefore(Mark limit) {
    return usable.stream()
        .filter(mark -> !limit.isBefore(mark))
        .reduce((older, newer) -> newer)
        .orElse(committed());
  }
}
