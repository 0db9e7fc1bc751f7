package io.sourcetck.internal.rules;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was wrong.
 *
 * @param missing ids that should have arrived
 * @param extra ids that arrived where they should not
 */
public record Symptom(
    Kind kind, String message, List<Long> missing, List<Long> extra, @Nullable String stack) {

  static Symptom of(Kind kind, String message) {
    return new Symptom(kind, message, List.of(), List.of(), null);
  }

  static Symptom wrong(String message) {
    return of(Kind.WRONG, message);
  }

  static Symptom remark(String message) {
    return of(Kind.REMARK, message);
  }

  static Symptom rows(String message, Collection<Long> missing, Collection<Long> extra) {
    return new Symptom(Kind.WRONG, message, sorted(missing), sorted(extra), null);
  }

  static Symptom overdue(String message, Collection<Long> missing) {
    return new Symptom(Kind.OVERDUE, message, sorted(missing), List.of(), null);
  }

  /** The same symptom in other words. */
  public Symptom saying(String other) {
    return new Symptom(kind, other, missing, extra, stack);
  }

  private static List<Long> sorted(Collection<Long> ids) {
    return ids.stream().sorted().toList();
  }

  /** How a symptom shows, which decides what the run does next. */
  public enum Kind {
    /** Wrong, and so the rest of the history proves nothing. */
    WRONG,
    /** Wrong, but with no bearing on later calls. */
    HARMLESS_HERE,
    THROWN,
    /** Something had not happened when the kit stopped waiting. */
    OVERDUE,
    HUNG,
    /** Advisory. */
    REMARK
  }
}
