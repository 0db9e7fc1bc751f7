package io.sourcetck.zoo;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

/** The correct twins of {@link HostFaults}. */
final class LegalOnOtherHosts {
  private LegalOnOtherHosts() {}

  @Slow
  static class HoldsItsOffsetWhileTheClockIsBehind extends StampedSource {}

  @Slow
  static class TakesItsSubscriptionOver extends SubscribingSource {
    @Override
    Dataset<Row> batch(long from, long to) {
      return inTask(any -> idsOf(any.read(from, to)).iterator());
    }
  }

  /** Another JVM gets offsets and plans, and only its tasks find nothing. */
  @With(Feature.SECOND_JVM)
  @Slow
  static class HasAnOffsetForAStoreThatItCannotSee extends ZooSource {
    @Override
    public Option<Offset> getOffset() {
      return Option.apply(offsetAt(head()));
    }
  }

  @Slow
  static class KeepsItsOffsetsAcrossReleases extends ReleasedSource {}

  /** It is the earlier release that is faulty. */
  @Slow
  static class MendsWhatTheEarlierReleaseRepeated extends ReleasedSource {
    @Override
    List<Long> ids(long from, long to) {
      List<Long> ids = super.ids(from, to);
      return isEarlier && from > 0 ? Stream.concat(ids.stream(), ids.stream()).toList() : ids;
    }
  }
}
