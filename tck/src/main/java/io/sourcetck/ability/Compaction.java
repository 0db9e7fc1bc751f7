package io.sourcetck.ability;

/** A store that can reorganise itself. The range rules then also run across a compaction. */
public interface Compaction {

  /** Rewrites files, or leaves holes in positions, without adding or removing a record. */
  void compact() throws Exception;
}
