package io.sourcetck.internal.cli;

import java.util.function.Function;

/** A problem that the user can mend, told in one line and with no stack trace. */
final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CommandException(String message) {
    super(message);
  }

  CommandException(String message, Throwable cause) {
    super(message, cause);
  }

  static void onBadInput(Runnable call) {
    onBadInput(
        any -> {
          call.run();
          return any;
        },
        call);
  }

  /** Makes a library call whose {@link IllegalArgumentException} is about the user's input. */
  static <T, R> R onBadInput(Function<T, R> call, T input) {
    try {
      return call.apply(input);
    } catch (IllegalArgumentException e) {
      throw new CommandException(String.valueOf(e.getMessage()), e);
    }
  }
}
