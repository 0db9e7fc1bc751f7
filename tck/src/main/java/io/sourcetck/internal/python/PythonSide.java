package io.sourcetck.internal.python;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The callbacks into Python. py4j implements them. */
public interface PythonSide {
  /**
   * Calls a method of the subject or of a fixture.
   *
   * @param request JSON: the target's number, the method and its arguments
   * @param slot holds the session, or the context of a new fixture, on the way in, and the
   *     DataFrame on the way out
   * @return JSON: the result, or the traceback of an error
   */
  String call(String request, AtomicReference<@Nullable Object> slot);

  /** Shows a line of progress. */
  void tell(String line);
}
