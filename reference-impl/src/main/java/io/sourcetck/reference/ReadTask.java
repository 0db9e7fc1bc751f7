package io.sourcetck.reference;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** The work of one task: ranges of positions, and all that an executor needs to find them. */
final class ReadTask implements InputPartition {
  static final StructType SCHEMA =
      new StructType()
          .add("partition", DataTypes.IntegerType, false)
          .add("position", DataTypes.LongType, false)
          .add("value", DataTypes.StringType, false);

  private static final long serialVersionUID = 1;

  /** A task costs as much as thousands of records, so small ranges share one. */
  private static final long RECORDS_WORTH_A_TASK = 4096;

  private final String root;
  private final HadoopSettings settings;
  private final ArrayList<Range> ranges = new ArrayList<>();

  private ReadTask(String root, HadoopSettings settings) {
    this.root = root;
    this.settings = settings;
  }

  /** Depends on the offsets alone. Files are listed in the task, as they may change until then. */
  static List<ReadTask> plan(String root, HadoopSettings settings, LogOffset start, LogOffset end) {
    if (!end.covers(start)) {
      throw new IllegalArgumentException("The range from " + start + " to " + end + " is reversed");
    }
    List<ReadTask> tasks = new ArrayList<>();
    long room = 0;
    for (int partition = 0; partition < end.partitions(); partition++) {
      Range range = new Range(partition, start.position(partition), end.position(partition));
      if (range.from < range.until) {
        if (room <= 0) {
          tasks.add(new ReadTask(root, settings));
          room = RECORDS_WORTH_A_TASK;
        }
        tasks.get(tasks.size() - 1).ranges.add(range);
        room -= range.until - range.from;
      }
    }
    return tasks;
  }

  Rows open() {
    try {
      return new Rows(new Log(root, settings.toConfiguration()), ranges.iterator());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // Not a record, which Kryo cannot read back.
  private static final class Range implements Serializable {
    private static final long serialVersionUID = 1;

    private final int partition;
    private final long from;
    private final long until;

    Range(int partition, long from, long until) {
      this.partition = partition;
      this.from = from;
      this.until = until;
    }
  }

  /** The rows of a task, with one file open at a time. */
  static final class Rows implements Iterator<InternalRow>, Closeable {
    private final Log log;
    private final Iterator<Range> ranges;
    private Range range;
    private RecordCursor records;

    private Rows(Log log, Iterator<Range> ranges) {
      this.log = log;
      this.ranges = ranges;
      this.range = ranges.next();
      this.records = new RecordCursor(log, range.partition, range.from);
    }

    @Override
    public boolean hasNext() {
      return records.position() < range.until || ranges.hasNext();
    }

    @Override
    public InternalRow next() {
      if (records.position() == range.until) {
        close();
        range = ranges.next();
        records = new RecordCursor(log, range.partition, range.from);
      }
      try {
        long position = records.position();
        UTF8String value = UTF8String.fromBytes(records.next());
        return new GenericInternalRow(new Object[] {range.partition, position, value});
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      try {
        records.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
