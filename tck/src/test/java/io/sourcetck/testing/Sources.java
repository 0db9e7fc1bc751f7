package io.sourcetck.testing;

import java.util.List;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

/** Two independent faults, for tests of what the kit makes of a failure. */
public final class Sources {

  private Sources() {}

  /** A new instance cannot serve the first batch, and gives no rows for it. */
  public static class ForgetsTheFirstBatch extends ListSource {
    private boolean polled;

    public ForgetsTheFirstBatch(List<Long> store) {
      super(store);
    }

    @Override
    public Option<Offset> getOffset() {
      polled = true;
      return super.getOffset();
    }

    @Override
    protected List<Long> ids(int from, int to) {
      return from == 0 && !polled ? List.of() : super.ids(from, to);
    }
  }

  /** It also throws on an empty range. */
  public static class AlsoRefusesEmptyRanges extends ForgetsTheFirstBatch {
    public AlsoRefusesEmptyRanges(List<Long> store) {
      super(store);
    }

    @Override
    protected List<Long> ids(int from, int to) {
      if (from == to) {
        throw new IllegalStateException("nothing to read");
      }
      return super.ids(from, to);
    }
  }
}
