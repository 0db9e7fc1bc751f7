package io.sourcetck.zoo;

import io.sourcetck.SourceTck;
import java.util.List;
import java.util.stream.IntStream;

/** The zoo's part of the benchmark. */
public final class ShrinkTimes {

  private ShrinkTimes() {}

  /** For every fourth faulty source, how long the kit took to shrink its failure. */
  public static List<Double> seconds() {
    return IntStream.range(0, Zoo.FAULTY.size())
        .filter(index -> index % 4 == 0)
        .mapToObj(Zoo.FAULTY::get)
        .map(fault -> SourceTck.verify(ZooTest.subject(fault, settings -> settings)))
        .map(report -> report.effort().shrinkMillis() / 1000.0)
        .toList();
  }
}
