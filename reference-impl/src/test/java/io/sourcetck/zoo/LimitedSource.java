package io.sourcetck.zoo;

import static io.sourcetck.zoo.Feature.LIMIT_OPTION;

import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.ReadMaxRows;
import org.apache.spark.sql.connector.read.streaming.SupportsAdmissionControl;
import scala.Option;

/** A correct V1 source with admission control. */
@With(LIMIT_OPTION)
abstract class LimitedSource extends ZooSource implements SupportsAdmissionControl {

  @Override
  public Option<org.apache.spark.sql.execution.streaming.Offset> getOffset() {
    throw new UnsupportedOperationException("latestOffset(start, limit) should be called");
  }

  @Override
  public ReadLimit getDefaultReadLimit() {
    String limit = options.get(LIMIT);
    return limit == null ? ReadLimit.allAvailable() : ReadLimit.maxRows(Long.parseLong(limit));
  }

  @Override
  public Offset latestOffset(Offset start, ReadLimit limit) {
    long from = start == null ? origin() : positionOf(start);
    long to = limit instanceof ReadMaxRows max ? admit(from, max.maxRows()) : admitAll(from);
    return to == 0 ? null : offsetAt(to);
  }

  long admit(long from, long rows) {
    return from + Math.min(rows, head() - from);
  }

  long admitAll(long from) {
    return head();
  }
}
