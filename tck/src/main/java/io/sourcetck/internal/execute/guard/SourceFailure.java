package io.sourcetck.internal.execute.guard;

import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Failure;

/** Carries a failed call of the source up to the player, which records it in the trace. */
public final class SourceFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Failure failure;

  public SourceFailure(Failure failure) {
    super(failure.message());
    this.failure = failure;
  }

  /** A call that returned, but something unusable. The stack shows where the kit made the call. */
  public SourceFailure(Call call, String message) {
    this(new Failure(call, message, Stacks.of(new IllegalStateException(message)), false));
  }

  /** A query that should have ended by itself. */
  public static SourceFailure neverEnds(int batches) {
    return new SourceFailure(
        Call.QUERY,
        "Trigger.AvailableNow never ends: it has run "
            + batches
            + " batches, more than there are records");
  }

  /** A call that threw. */
  public static SourceFailure thrown(Call call, String name, Throwable thrown) {
    return new SourceFailure(
        new Failure(
            call,
            name + " threw " + Stacks.rootCause(thrown),
            Stacks.of(thrown),
            false,
            ConnectorClasses.in(thrown)));
  }

  public Failure failure() {
    return failure;
  }
}
