package io.sourcetck.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultIdsTest {
  private static final String LOST = "batch-exact-range/lost-rows/large-batch";

  @Test
  void sizeKeepsOneDigit() {
    assertThat(FaultIds.sized(LOST, 8193, false)).isEqualTo(LOST + "/from-8000");
    assertThat(FaultIds.sized(LOST, 4, true)).isEqualTo(LOST + "/at-4");
  }

  @ParameterizedTest
  @CsvSource({
    "/at-1000, /at-1000, true",
    "/at-1000, /at-900, true",
    "/at-1000, /at-8000, true",
    "/from-1000, /at-1000, true",
    "/at-1000, /at-500, false",
    "/at-1000, /from-1000, false",
    "/at-1000, /from-4, false",
    "/at-1000, /at-1000/2, false",
    "/at-1000/2, /at-1000/2, true",
    "/at-1000, '', false",
    "/at-1000, +restart/at-1000, false",
    "'', '', true",
    "'', /from-100, true",
    "/2, /at-1000/2, true",
    "'', /from-4, false"
  })
  void storedIdCoversNoMuchWorseFault(String stored, String fault, boolean covered) {
    assertThat(FaultIds.covers(LOST + stored, LOST + fault)).isEqualTo(covered);
  }

  @ParameterizedTest
  @CsvSource({
    "com.fasterxml.jackson.Parser.from, Log.open, Parser.from",
    "org.apache.spark.sql.errors.QueryCompilationErrors$.noPath, Log.open, QueryCompilationErrors.noPath",
    "org.apache.spark.shop.Log.compactInterval$lzycompute, Log.compactInterval, Log.compactIntervallzycompute"
  })
  void theIdOfReleaseOneOneFollowsFromTheStack(String thrower, String now, String then) {
    String stack =
        "x.Oops\n\tat %s(A.scala:1)\n\tat org.apache.spark.shop.Log.open(Log.scala:2)"
            .formatted(thrower);

    assertThat(FaultIds.inReleaseOneOne("commit-bounds/threw-Oops-in-" + now + "/commit", stack))
        .isEqualTo("commit-bounds/threw-Oops-in-" + then + "/commit");
  }

  @Test
  void theIdOfAnUnexplainedLossCoversNoOtherAndNoWorseOne() {
    String rare = LOST + "/" + FaultIds.unexplained("two batches", false, false);
    String always = LOST + "/" + FaultIds.unexplained("two batches", true, false);

    assertThat(always).endsWith("/in-two-batches");
    assertThat(FaultIds.covers(always, rare)).isTrue();
    assertThat(FaultIds.covers(rare, always)).isFalse();
    assertThat(FaultIds.covers(LOST + "/now-and-then", rare)).isFalse();
    assertThat(FaultIds.covers(rare, LOST + "/" + FaultIds.unexplained("crashes", false, false)))
        .isFalse();
  }
}
