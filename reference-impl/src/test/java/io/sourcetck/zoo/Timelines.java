package io.sourcetck.zoo;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Fault;
import io.sourcetck.report.Moment;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What holds of every fault's timeline. */
final class Timelines {
  private static final Pattern NAMED = Pattern.compile("\\b([A-Z]\\d*)(?=]|, [^\\]]{1,20}])");

  private Timelines() {}

  /** It has a line for each step, and shows the poll of each offset that it or the fault names. */
  static void assertWhole(Fault fault) {
    List<Moment> timeline = fault.counterexample().timeline();
    List<String> lines = timeline.stream().map(Moment::text).toList();
    if (lines.stream().noneMatch(line -> line.endsWith("left out"))) {
      assertThat(timeline)
          .map(Moment::step)
          .as("steps of %s", lines)
          .containsAll(IntStream.rangeClosed(1, fault.counterexample().steps()).boxed().toList());
    }
    assertThat(
            Stream.concat(fault.message().lines().limit(1), lines.stream())
                .flatMap(line -> NAMED.matcher(line).results())
                .map(found -> "poll -> " + found.group(1) + " = "))
        .as("offsets of %s", lines)
        .allMatch(poll -> lines.stream().anyMatch(line -> line.contains(poll)));
  }
}
