package io.sourcetck.zoo;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** A correct V1 source that is polled through {@code getOffset}. */
abstract class ZooSource extends Specimen implements Source {

  @Override
  public StructType schema() {
    return declaredSchema();
  }

  @Override
  public Option<Offset> getOffset() {
    origin();
    long head = head();
    return head == 0 ? Option.empty() : Option.apply(offsetAt(head));
  }

  @Override
  public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
    return batch(startOf(start), positionOf(end));
  }

  @Override
  public void commit(Offset end) {
    committed(positionOf(end));
  }

  @Override
  public void stop() {}

  long startOf(Option<Offset> start) {
    return start.isDefined() ? positionOf(start.get()) : origin();
  }

  void committed(long position) {}

  Dataset<Row> batch(long from, long to) {
    return frame(ids(from, to));
  }

  Dataset<Row> frame(List<Long> ids) {
    return frame(SCHEMA, ids, Specimen::columns);
  }

  final Dataset<Row> frame(StructType schema, List<Long> ids, Function<Long, Object[]> columns) {
    return frame(schema, spread(ids, 1).map(id -> new GenericInternalRow(columns.call(id))), true);
  }

  /** A frame whose one task asks the store for its ids each time that it runs. */
  final Dataset<Row> inTask(Function<Store, Iterator<Long>> read) {
    String path = store.path;
    return frameOf(spread(List.of(0L), 1).flatMap(task -> read.call(Store.at(path))));
  }

  final Dataset<Row> frameOf(JavaRDD<Long> ids) {
    return frame(SCHEMA, ids.map(id -> new GenericInternalRow(columns(id))), true);
  }

  final JavaRDD<Long> spread(List<Long> ids, int tasks) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(ids, tasks);
  }

  @SuppressWarnings("unchecked")
  final Dataset<Row> frame(StructType schema, JavaRDD<InternalRow> rows, boolean streaming) {
    try {
      return (Dataset<Row>)
          spark
              .getClass()
              .getMethod("internalCreateDataFrame", RDD.class, StructType.class, boolean.class)
              .invoke(spark, rows.rdd(), schema, streaming);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
