package io.sourcetck.report;

import io.sourcetck.report.internal.GateRun;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides from stored reports whether a build may pass. It works each verdict out from the rules
 * and never trusts the stored one. Immutable, and needs no Spark.
 *
 * <pre>{@code
 * Gate.defaults().withBaseline(Path.of("tck-baseline")).check(Path.of("target/source-tck"))
 * }</pre>
 */
public final class Gate {
  private final boolean strict;
  private final @Nullable Path baseline;

  /**
   * The gate's answer.
   *
   * @param exitCode 0 to pass, 1 for a violation, 2 where there is no verdict; 1 wins over 2
   * @param reasons all that keeps the gate shut, one line each; empty if it passes
   * @param text each report's verdict, the reasons, what was tolerated, and the conclusion
   */
  public record Outcome(int exitCode, List<String> reasons, String text) {

    /** Copies the reasons. */
    public Outcome {
      reasons = List.copyOf(reasons);
    }

    /** Whether the exit code is 0. */
    public boolean passed() {
      return exitCode == 0;
    }
  }

  private Gate(boolean strict, @Nullable Path baseline) {
    this.strict = strict;
    this.baseline = baseline;
  }

  /** A gate that passes CONFORMANT and PARTIAL reports. */
  public static Gate defaults() {
    return new Gate(false, null);
  }

  /** Also refuses waivers and advisory findings, as any gate does for a run in strict mode. */
  public Gate withStrictMode() {
    return new Gate(true, baseline);
  }

  /** Fails only on what got worse since an earlier report, or a folder of them. */
  public Gate withBaseline(Path reportOrDirectory) {
    return new Gate(strict, reportOrDirectory);
  }

  /** Judges reports, and every {@code report.json} under folders. Bad input is exit code 2. */
  public Outcome check(Path... reportsOrDirectories) {
    return new GateRun(strict).check(List.of(reportsOrDirectories), baseline);
  }
}
