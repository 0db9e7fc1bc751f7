package io.sourcetck.zoo;

import static io.sourcetck.zoo.Feature.PARTITIONS;

import io.sourcetck.zoo.Store.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

/** A correct V1 source whose offset lists the newest position of each partition. */
@With(PARTITIONS)
abstract class PartitionedSource extends ZooSource {

  @Override
  public Option<Offset> getOffset() {
    List<Long> heads = IntStream.range(0, partitions()).mapToObj(this::headOf).toList();
    return store.end() == 0 ? Option.empty() : Option.apply(Position.spelled(heads.toString()));
  }

  @Override
  public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
    List<Long> to = heads(end);
    List<Long> from = start.isDefined() ? heads(start.get()) : Collections.nCopies(to.size(), 0L);
    List<Long> ids = new ArrayList<>();
    for (int partition = 0; partition < to.size(); partition++) {
      long after = partition < from.size() ? from.get(partition) : startOfNew(to.get(partition));
      ids.addAll(ids(partition, after, to.get(partition)));
    }
    return frame(ids);
  }

  @Override
  public void commit(Offset end) {}

  int partitions() {
    return store.partitions();
  }

  long headOf(int partition) {
    return positions(partition).max().orElse(0);
  }

  /** Where to begin in a partition that the start offset does not know. */
  long startOfNew(long head) {
    return 0;
  }

  List<Long> ids(int partition, long from, long to) {
    return idsOf(store.read(from, to).stream().filter(e -> e.partition() == partition).toList());
  }

  final LongStream positions(int partition) {
    return store.all().stream().filter(e -> e.partition() == partition).mapToLong(Entry::position);
  }

  static List<Long> heads(Offset offset) {
    List<Long> heads = new ArrayList<>();
    Position.tree(offset.json()).forEach(head -> heads.add(head.asLong()));
    return heads;
  }
}
