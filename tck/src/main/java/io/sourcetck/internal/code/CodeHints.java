package io.sourcetck.internal.code;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs every bytecode check over a connector's packages. */
public final class CodeHints {
  private CodeHints() {}

  /**
   * What one check found.
   *
   * @param examined the methods or classes that the check read; none means that it does not apply
   * @param hints one line each, beginning with the file and line
   */
  public record Result(long examined, List<String> hints) {

    /** Copies the hints. */
    public Result {
      hints = List.copyOf(hints);
    }

    static Result of(long examined, Stream<Hint> hints) {
      return new Result(examined, hints.sorted(Hint.ORDER).map(Hint::line).distinct().toList());
    }
  }

  /**
   * The results by rule id, for these packages and those below them.
   *
   * @throws IllegalArgumentException if the packages hold no source or stream class
   */
  public static Map<String, Result> inPackages(List<String> packages) {
    return in(Connector.inPackages(packages));
  }

  static Map<String, Result> in(Connector connector) {
    Map<String, Result> results = new LinkedHashMap<>();
    results.put("code-offset-cast", OffsetCasts.in(connector));
    results.put("code-moved-class", MovedClasses.in(connector));
    results.put("code-clock-in-batch", ClockReads.in(connector));
    results.put("code-static-state", StaticState.in(connector));
    results.put("code-mutable-offset", MutableOffsets.in(connector));
    return Collections.unmodifiableMap(results);
  }
}
