package io.sourcetck.report.internal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Writes lists of record ids for people. */
public final class Ids {
  private static final int SHORTEST_FOLD = 4;
  private static final int MOST_RUNS = 12;

  /** Consecutive ids, both ends included. */
  record Run(long first, long last) {
    long size() {
      return last - first + 1;
    }

    String text() {
      return first == last ? Long.toString(first) : first + "-" + last;
    }
  }

  private Ids() {}

  /** Such as "4, 5, 6", "4-9, 12" or "1, 3, 5 and 80 more", in rising order; "none" if empty. */
  public static String format(List<Long> ids) {
    return format(ids, 0);
  }

  static String format(List<Long> ids, long leftOut) {
    List<Run> runs = runs(ids);
    long more = leftOut + runs.stream().skip(MOST_RUNS).mapToLong(Run::size).sum();
    if (runs.isEmpty()) {
      return more == 0 ? "none" : Text.count(more, "row", "rows");
    }
    String shown = runs.stream().limit(MOST_RUNS).map(Run::text).collect(joining(", "));
    return more == 0 ? shown : shown + " and " + more + " more";
  }

  /** Sorts the ids and folds long runs. An id that is there twice stays there twice. */
  static List<Run> runs(List<Long> ids) {
    long[] sorted = ids.stream().mapToLong(Long::longValue).sorted().toArray();
    List<Run> runs = new ArrayList<>();
    int from = 0;
    while (from < sorted.length) {
      int to = from;
      while (to + 1 < sorted.length && sorted[to + 1] == sorted[to] + 1) {
        to++;
      }
      if (to - from + 1 < SHORTEST_FOLD) {
        to = from;
      }
      runs.add(new Run(sorted[from], sorted[to]));
      from = to + 1;
    }
    return runs;
  }
}
