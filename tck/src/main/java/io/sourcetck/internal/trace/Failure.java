package io.sourcetck.internal.trace;

import java.io.Serializable;
import java.util.Set;

/**
 * A call that threw, hung or returned something unusable.
 *
 * @param message a sentence that names the call
 * @param sourceClasses the classes on the stack that are the connector's own
 */
public record Failure(
    Call call, String message, String stack, boolean hung, Set<String> sourceClasses)
    implements Serializable {
  public Failure(Call call, String message, String stack, boolean hung) {
    this(call, message, stack, hung, Set.of());
  }

  /** Whether the call returned something unusable, so that the exception is the kit's own. */
  public boolean isOfAResult() {
    return stack.startsWith(IllegalStateException.class.getName() + ": " + message);
  }
}
