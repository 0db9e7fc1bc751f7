package io.sourcetck.internal.execute.query;

import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.spark.RowCap;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.types.StructType;

/** One run of a real query, which waits at each stage of a trigger until it is told to go on. */
interface PacedQuery {
  /** Where a query can wait. */
  enum Stage {
    IDLE("after the commit log"),
    POLLED("before the offset log"),
    PLANNED("after the offset log"),
    RUN("before the commit log");

    /** Completes "crash ...". */
    final String where;

    Stage(String where) {
      this.where = where;
    }
  }

  /** Hears what the query does. */
  interface Hooks {
    void reached(Stage stage);

    /** The offset of the query's other source. A higher one makes Spark run a batch. */
    long busyOffset();

    /** The job gives the batch's rows. */
    void sink(long batchId, StructType schema, Function<RowCap, List<byte[]>> job);
  }

  Stage stage();

  /**
   * Returns when the query waits for its next turn or has ended.
   *
   * @throws SourceFailure if it failed, or hangs
   */
  void awaitRest();

  /** Lets the query go on to its next stage. After a poll that brought nothing, that is IDLE. */
  void goOn();

  /** Returns once Spark has stopped the sources. */
  void stop();
}
