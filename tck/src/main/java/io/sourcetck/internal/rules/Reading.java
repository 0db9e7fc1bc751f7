package io.sourcetck.internal.rules;

import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Rows;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One evaluation of a range, ready to be compared with others. */
record Reading(
    int at, Range range, List<Rows.Print> rows, Set<Long> ids, Set<Circumstance> circumstances) {

  Reading(int at, Range range, List<Rows.Print> rows, Set<Circumstance> circumstances) {
    this(
        at,
        range,
        rows,
        rows.stream().map(Rows.Print::id).collect(Collectors.toSet()),
        circumstances);
  }

  /** The ids here that the other lacks. */
  List<Long> without(Reading other) {
    return ids.stream().filter(id -> !other.ids.contains(id)).toList();
  }

  /** The circumstances of a comparison are those of both sides. */
  Set<Circumstance> circumstancesWith(Reading other) {
    Set<Circumstance> both = EnumSet.copyOf(circumstances);
    both.addAll(other.circumstances);
    return both;
  }
}
