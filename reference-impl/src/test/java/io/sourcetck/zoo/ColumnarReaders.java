package io.sourcetck.zoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Correct columnar readers, which refill one set of vectors. */
class ColumnarReaders implements PartitionReaderFactory {
  static final int CAPACITY = 4;

  @Override
  public boolean supportColumnarReads(InputPartition split) {
    return true;
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition split) {
    return new ZooStream.Reader((ZooStream.Split) split);
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition split) {
    Iterator<Long> ids = ((ZooStream.Split) split).ids().iterator();
    OnHeapColumnVector[] vectors = OnHeapColumnVector.allocateColumns(CAPACITY, Specimen.SCHEMA);
    ColumnarBatch batch = new ColumnarBatch(vectors);
    return new PartitionReader<>() {
      @Override
      public boolean next() {
        Stream.of(vectors).forEach(OnHeapColumnVector::reset);
        int filled = 0;
        for (; filled < CAPACITY && ids.hasNext(); filled++) {
          long id = ids.next();
          vectors[0].putLong(filled, id);
          vectors[1].putByteArray(filled, ("record " + id).getBytes(UTF_8));
        }
        batch.setNumRows(rowsOf(filled));
        return batch.numRows() > 0;
      }

      @Override
      public ColumnarBatch get() {
        return batch;
      }

      @Override
      public void close() {
        batch.close();
      }
    };
  }

  int rowsOf(int filled) {
    return filled;
  }
}
