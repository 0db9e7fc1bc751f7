package io.sourcetck.zoo;

import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

/**
 * A correct V1 source whose offset is a time. Its store is a file in which the writer stamps each
 * record, and its offset is the driver's clock, but never less than it was.
 */
@With(Feature.SECOND_JVM)
abstract class StampedSource extends ZooSource {
  private long newest;

  long now() {
    return Instant.now().toEpochMilli();
  }

  @Override
  void write(Store to, List<Long> ids) {
    LockSupport.parkNanos(2_000_000); // No poll so far has returned the next millisecond.
    long stamp = System.currentTimeMillis();
    Disk.write(
        Path.of(to.path, "stamps"),
        ids.stream().map(id -> stamp + " " + id + "\n").collect(Collectors.joining()),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  @Override
  long head() {
    newest = Math.max(newest, now());
    return newest;
  }

  @Override
  public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
    newest = Math.max(newest, positionOf(end));
    return super.getBatch(start, end);
  }

  @Override
  List<Long> ids(long from, long to) {
    return Disk.read(Path.of(store.path, "stamps"))
        .orElse("")
        .lines()
        .map(line -> line.split(" "))
        .filter(record -> from < Long.parseLong(record[0]) && Long.parseLong(record[0]) <= to)
        .map(record -> Long.valueOf(record[1]))
        .toList();
  }
}
