package io.sourcetck.internal.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.List;

/** Runs a process that ends when this JVM does. */
final class Child {
  private static final long SECONDS_TO_END = 10;

  private Child() {}

  /** Waits for the process, and returns its exit status. */
  static int run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(process), "source-tck-end-child"));
    return process.waitFor();
  }

  private static void end(Process process) {
    if (!process.isAlive()) {
      return;
    }
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroy();
    try {
      process.waitFor(SECONDS_TO_END, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
