package io.sourcetck.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Moment;
import io.sourcetck.report.Moment.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ShortTimelineOffsetsTest {
  @Test
  void aShortenedTimelineKeepsThePollOfEachOffsetThatItNames() {
    List<Moment> timeline = new ArrayList<>();
    for (int step = 1; step < 100; step++) {
      timeline.add(
          new Moment(
              step, Kind.OFFSET, "poll -> A" + step + " = " + step, null, 0, false, List.of()));
    }
    timeline.add(new Moment(100, Kind.BATCH, "read (A40, A60]", List.of(), 0, true, List.of()));

    assertThat(ShortTimeline.of(timeline, Set.of(), 20))
        .hasSizeLessThanOrEqualTo(20)
        .map(Moment::text)
        .containsSubsequence("poll -> A40 = 40", "poll -> A60 = 60", "read (A40, A60]");
  }
}
