package io.sourcetck.reference;

import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;

/** Turns tasks into the streaming frame that a V1 source must return. */
final class Frames {
  private Frames() {}

  @SuppressWarnings("unchecked")
  static Dataset<Row> of(SparkSession spark, List<ReadTask> tasks) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    JavaRDD<InternalRow> rows =
        tasks.isEmpty()
            ? context.emptyRDD()
            : context.parallelize(tasks, tasks.size()).flatMap(Frames::read);
    try {
      // No public method makes a streaming frame, and this one moves to a subclass in Spark 4.
      Method create =
          spark
              .getClass()
              .getMethod("internalCreateDataFrame", RDD.class, StructType.class, boolean.class);
      return (Dataset<Row>) create.invoke(spark, rows.rdd(), ReadTask.SCHEMA, true);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Cannot make a streaming frame on Spark " + spark.version(), e);
    }
  }

  private static Iterator<InternalRow> read(ReadTask task) {
    ReadTask.Rows rows = task.open();
    // A task may fail or stop early, so reaching the last row cannot be what closes the file.
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) done -> rows.close());
    return rows;
  }
}
