package io.sourcetck.zoo;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.connector.read.streaming.Offset;

/** A correct V2 source. */
abstract class ZooStream extends Specimen implements MicroBatchStream {

  @Override
  public Offset initialOffset() {
    return offsetAt(origin());
  }

  @Override
  public Offset latestOffset() {
    origin();
    long head = head();
    return head == 0 ? null : offsetAt(head);
  }

  @Override
  public Offset deserializeOffset(String json) {
    return offsetAt(Position.parse(json));
  }

  @Override
  public InputPartition[] planInputPartitions(Offset start, Offset end) {
    return plan(ids(positionOf(start), positionOf(end)));
  }

  InputPartition[] plan(List<Long> ids) {
    return new InputPartition[] {new Split(store.path, ids)};
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return split -> new Reader((Split) split);
  }

  @Override
  public void commit(Offset end) {}

  @Override
  public void stop() {}

  /** The ids of one task. */
  static class Split implements InputPartition {
    final String path;
    private final List<Long> ids;

    Split(String path, List<Long> ids) {
      this.path = path;
      this.ids = new ArrayList<>(ids);
    }

    List<Long> ids() {
      return ids;
    }
  }

  /** Holds one client of the store until it is closed. */
  static class Reader implements PartitionReader<InternalRow> {
    final Iterator<Long> ids;
    private final Store store;
    private boolean open = true;
    private long current;

    Reader(Split split) {
      ids = split.ids().iterator();
      store = Store.at(split.path);
      store.clients.incrementAndGet();
    }

    @Override
    public boolean next() {
      if (!ids.hasNext()) {
        return false;
      }
      current = ids.next();
      return true;
    }

    @Override
    public InternalRow get() {
      return new GenericInternalRow(columns(current));
    }

    @Override
    public void close() {
      release();
    }

    final void release() {
      if (open) {
        open = false;
        store.clients.decrementAndGet();
      }
    }
  }
}
