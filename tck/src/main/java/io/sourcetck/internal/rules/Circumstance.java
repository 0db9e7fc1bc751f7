package io.sourcetck.internal.rules;

/**
 * What had happened before an observation, or was special about its call. A wrong batch looks the
 * same whatever caused it; the circumstances that survive shrinking name the rule.
 */
public enum Circumstance {
  AVAILABLE_NOW(true),
  REAL_QUERY(true),
  ANOTHER_NODE(true),
  NEIGHBOUR(true),
  OUTAGE(true),
  EXPIRED_UNREAD(true),
  EXPIRED_COMMITTED(true),
  COMPACTED(true),
  PARTITION_ADDED(true),
  LATEST(true),
  LIMITED(true),
  RESPELLED(true),
  EQUAL_OFFSETS(true),
  COMMIT_REPEATED_OR_SKIPPED(true),
  COMMITTED(true),
  RESTARTED(true),
  SERIALIZED(true),
  /** The call was a commit. */
  COMMITTING(false),
  /** Two ends were compared from one start. */
  ORDER(false),
  UNEVALUATED(false),
  REPLANNED(false),
  REREAD(false),
  EMPTY_STORE(false),
  COLUMNAR(false),
  /** It concerns how far polls reach, rather than what a batch holds. */
  REACH(false),
  NONE_START(false);

  private final boolean separatesFaults;

  Circumstance(boolean separatesFaults) {
    this.separatesFaults = separatesFaults;
  }

  /** Whether this points at other code in a source, and not just at another view of one fault. */
  public boolean separatesFaults() {
    return separatesFaults;
  }
}
