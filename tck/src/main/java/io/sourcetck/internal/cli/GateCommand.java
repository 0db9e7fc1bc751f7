package io.sourcetck.internal.cli;

import io.sourcetck.report.Gate;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "gate", description = "Decides from stored reports whether a build may pass.")
final class GateCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "REPORT_OR_DIR",
      description = "A report.json, or a folder to search for them.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "OLD",
      description = "Fail only on what got worse since this report or folder.")
  private @Nullable Path baseline;

  @Option(names = "--strict", description = "Refuse waivers and advisory findings.")
  private boolean strict;

  private final PrintWriter out;

  GateCommand(PrintWriter out) {
    this.out = out;
  }

  @Override
  public Integer call() {
    Gate gate = strict ? Gate.defaults().withStrictMode() : Gate.defaults();
    Gate.Outcome outcome =
        (baseline == null ? gate : gate.withBaseline(baseline)).check(paths.toArray(Path[]::new));
    out.println(outcome.text());
    return outcome.exitCode();
  }
}
