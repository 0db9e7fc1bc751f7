package io.sourcetck.zoo;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

/** A correct V1 source that reads a replica. It fails where that lags, and never goes back. */
@With(Feature.STALE_READS)
abstract class ReplicaSource extends ZooSource {
  private long newest;

  @Override
  long head() {
    newest = Math.max(newest, store.endOfTheReplica());
    return newest;
  }

  @Override
  public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
    newest = Math.max(newest, positionOf(end));
    return super.getBatch(start, end);
  }

  @Override
  Dataset<Row> batch(long from, long to) {
    return inTask(
        replica -> {
          check(from >= to || replica.endOfTheReplica() >= to, "the replica lags");
          return idsOf(replica.read(from, to)).iterator();
        });
  }
}
