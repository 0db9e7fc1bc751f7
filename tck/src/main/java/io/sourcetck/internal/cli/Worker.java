package io.sourcetck.internal.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The entry point of the JVM that {@link WorkerJvm} starts. */
public final class Worker {
  /**
   * Added to the exit code. A JVM that fails to start ends with 1, and a source may call {@code
   * System.exit(0)}; neither may read as a verdict.
   */
  static final int STATUS_BASE = 80;

  /**
   * The variable that holds the command's flags as JSON. Any user can read a process's arguments.
   */
  static final String FLAGS = "SOURCE_TCK_FLAGS";

  private Worker() {}

  /** Takes the process id of the command, then the subjects' class names. */
  public static void main(String[] args) {
    PrintWriter err = Terminal.err();
    int code;
    try {
      endWith(Long.parseLong(args[0]));
      String[] flags =
          new ObjectMapper().readValue(System.getenv().getOrDefault(FLAGS, "[]"), String[].class);
      code =
          Verification.run(
              VerifyFlags.parse(List.of(flags)),
              List.of(args).subList(1, args.length),
              Terminal.out());
    } catch (Throwable problem) {
      code = Exit.explain(problem, err);
    }
    end(code);
  }

  /** A command that is killed outright has no chance to end its worker. */
  @SuppressWarnings("FutureReturnValueIgnored") // The action ends the JVM.
  private static void endWith(long command) {
    ProcessHandle.of(command)
        .<CompletableFuture<?>>map(ProcessHandle::onExit)
        .orElseGet(() -> CompletableFuture.completedFuture(command))
        .thenRun(() -> end(Exit.NO_VERDICT));
  }

  private static void end(int code) {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Exit.with(STATUS_BASE + code);
  }
}
