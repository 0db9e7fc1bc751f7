package io.sourcetck.internal.code.sample;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.execution.streaming.LongOffset;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.execution.streaming.SerializedOffset;
import org.apache.spark.sql.execution.streaming.Source;
import scala.Option;

/** One class for each pattern. A line that must be pointed to ends in a marker comment. */
@SuppressWarnings("checkstyle:MissingJavadocType") // The names say it.
public final class Samples {
  private Samples() {}

  /** An offset as it should be. */
  public static final class Position extends Offset {
    final long value;

    Position(long value) {
      this.value = value;
    }

    @Override
    public String json() {
      return Long.toString(value);
    }
  }

  abstract static class Base implements Source {
    abstract Dataset<Row> rows(long from, long to);
  }

  public abstract static class CastsBothBounds extends Base {
    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      long from = start.isEmpty() ? 0 : ((Position) start.get()).value; // cast start
      return rows(from, ((Position) end).value); // cast end
    }
  }

  public abstract static class CastsInLambda extends Base {
    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      return rows(start.map(o -> ((Position) o).value).getOrElse(() -> 0L), 0); // cast in lambda
    }
  }

  public abstract static class RefusesOtherOffsets extends Base {
    @Override
    public void commit(Offset end) {
      rows(0, position(end));
    }

    private static long position(Offset offset) {
      if (offset instanceof Position own) { // test with no way on
        return own.value;
      }
      throw new IllegalArgumentException("Not a position");
    }
  }

  public abstract static class ParsesOtherOffsets extends Base {
    private final List<Position> seen = new ArrayList<>();

    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      return rows(seen.get(0).value, position(end));
    }

    private static long position(Offset offset) {
      return offset instanceof Position own ? own.value : Long.parseLong(offset.json());
    }
  }

  public abstract static class CastsInV2 implements MicroBatchStream {
    @Override
    public void commit(org.apache.spark.sql.connector.read.streaming.Offset end) {
      release(((Position) end).value);
    }

    abstract void release(long position);
  }

  public abstract static class NamesMovedClasses extends Base {
    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      if (end instanceof SerializedOffset) { // old name
        return rows(0, Long.parseLong(end.json()));
      }
      return rows(0, ((LongOffset) end).offset()); // moved class
    }
  }

  public abstract static class ReadsClockAndDice extends Base {
    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      return rows(new Random().nextLong(), cutoff()); // dice
    }

    private long cutoff() {
      return Instant.now().toEpochMilli(); // clock
    }
  }

  public abstract static class PlansAtRandom implements MicroBatchStream {
    @Override
    public InputPartition[] planInputPartitions(
        org.apache.spark.sql.connector.read.streaming.Offset start,
        org.apache.spark.sql.connector.read.streaming.Offset end) {
      return new InputPartition[] {
        new InputPartition() {
          final String salt = UUID.randomUUID().toString(); // salt
        }
      };
    }
  }

  public abstract static class TimesItself extends Base {
    long spent;

    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      long began = System.nanoTime();
      Dataset<Row> rows = rows(0, new Random(end.json().hashCode()).nextLong());
      spent += System.nanoTime() - began;
      return rows;
    }

    @Override
    public Option<Offset> getOffset() {
      return Option.apply(new Position(System.currentTimeMillis()));
    }
  }

  public abstract static class KeepsStatics extends Base {
    private static final Map<String, Long> CURSORS = new HashMap<>();
    private static long polls;

    @Override
    public Option<Offset> getOffset() {
      polls++; // static counter
      CURSORS.put("last", polls); // static map
      return Option.empty();
    }
  }

  public abstract static class KeepsConstants extends Base {
    private static final Map<String, Long> DEFAULTS = new HashMap<>();
    private final AtomicLong polls = new AtomicLong();

    static {
      DEFAULTS.put("limit", 10L);
    }

    @Override
    public Option<Offset> getOffset() {
      return Option.apply(new Position(polls.addAndGet(DEFAULTS.get("limit"))));
    }
  }

  /** An offset that its source moves along. */
  public static final class Cursor extends Offset {
    long position = 1; // variable
    final Map<Integer, Long> byPartition = new HashMap<>(); // changed map

    void advance(int partition) {
      byPartition.merge(partition, 1L, Long::sum);
    }

    @Override
    public String json() {
      return position + " " + byPartition;
    }
  }
}
