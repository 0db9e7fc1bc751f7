package io.sourcetck.internal.execute.context;

/** Ends a history of the pool between two steps, so that another can play alone at once. */
public final class GaveWay extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
