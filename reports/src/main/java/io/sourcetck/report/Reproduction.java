package io.sourcetck.report;

import static java.util.Objects.requireNonNull;

/**
 * A program that shows a fault with a plain query. Its opening comment says how to run it.
 *
 * @param file the name of its source file beside the report, which ends in {@code .java} or {@code
 *     .py}
 * @param source the text of that file
 */
public record Reproduction(String file, String source) {

  /** Refuses a name that is not that of a source file in the report's folder. */
  public Reproduction {
    requireNonNull(source, "source is missing");
    if (!requireNonNull(file, "file is missing").matches("[Rr]eproduce\\w{0,200}\\.(java|py)")) {
      throw new IllegalArgumentException("file is not the name of a reproduction");
    }
  }
}
