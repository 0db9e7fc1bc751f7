package io.sourcetck.reference;

import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import scala.collection.Iterator;
import scala.collection.JavaConverters;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction1;

/** Turns tasks into the streaming frame that a V1 source must return. */
final class Frames {
  private static final ClassTag<InternalRow> ROW = ClassTag$.MODULE$.apply(InternalRow.class);

  private Frames() {}

  @SuppressWarnings("unchecked")
  static Dataset<Row> of(SparkSession spark, List<ReadTask> tasks) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    RDD<InternalRow> rows =
        tasks.isEmpty()
            ? context.<InternalRow>emptyRDD().rdd()
            : context.parallelize(tasks, tasks.size()).rdd().mapPartitions(new Read(), false, ROW);
    try {
      // No public method makes a streaming frame, and this one moves to a subclass in Spark 4.
      Method create =
          spark
              .getClass()
              .getMethod("internalCreateDataFrame", RDD.class, StructType.class, boolean.class);
      return (Dataset<Row>) create.invoke(spark, rows, ReadTask.SCHEMA, true);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Cannot make a streaming frame on Spark " + spark.version(), e);
    }
  }

  /** Reads the one task of a partition. For a lambda, Spark would parse bytecode in every batch. */
  private static final class Read
      extends AbstractFunction1<Iterator<ReadTask>, Iterator<InternalRow>> implements Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public Iterator<InternalRow> apply(Iterator<ReadTask> partition) {
      ReadTask.Rows rows = partition.next().open();
      // A task may fail or stop early, so reaching the last row cannot be what closes the file.
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) done -> rows.close());
      return JavaConverters.asScalaIterator(rows);
    }
  }
}
