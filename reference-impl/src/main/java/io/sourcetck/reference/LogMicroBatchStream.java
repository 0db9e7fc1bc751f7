package io.sourcetck.reference;

import static java.util.Objects.requireNonNull;

import java.util.OptionalLong;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.jspecify.annotations.Nullable;

/** The V2 form. Spark plans a batch several times, so planning reads and changes nothing. */
final class LogMicroBatchStream extends AdmissionControl implements MicroBatchStream {

  LogMicroBatchStream(LogView log, OptionalLong maxRows) {
    super(log, maxRows);
  }

  @Override
  public Offset initialOffset() {
    return log().start();
  }

  @Override
  public Offset latestOffset() {
    throw new UnsupportedOperationException("Poll with latestOffset(start, limit)");
  }

  @Override
  public Offset deserializeOffset(String json) {
    return LogOffset.parse(json);
  }

  @Override
  public InputPartition[] planInputPartitions(Offset start, Offset end) {
    return log().plan(LogOffset.of(start), LogOffset.of(end)).toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return task -> new Reader(((ReadTask) task).open());
  }

  @Override
  public void commit(Offset end) {
    // Other queries may read the same log, so expiring records is left to its writer.
  }

  @Override
  public void stop() {
    // Only tasks open files, and Spark closes their readers.
  }

  private static final class Reader implements PartitionReader<InternalRow> {
    private final ReadTask.Rows rows;
    private @Nullable InternalRow current;

    Reader(ReadTask.Rows rows) {
      this.rows = rows;
    }

    @Override
    public boolean next() {
      current = rows.hasNext() ? rows.next() : null;
      return current != null;
    }

    @Override
    public InternalRow get() {
      return requireNonNull(current, "get() without a successful next()");
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}
