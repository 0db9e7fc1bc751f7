package io.sourcetck;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * One store and the stream that reads it. Implement the interfaces of {@code io.sourcetck.ability}
 * as well to unlock further rules.
 */
@SuppressWarnings("try") // close() may throw anything, so that a fixture needs no try block.
public interface SourceFixture extends AutoCloseable {

  /** A bare {@code spark.readStream()...load()} on this store, with no operator after it. */
  Dataset<Row> readStream(SparkSession spark) throws Exception;

  /**
   * Adds one record for each id. Ids are positive, fit an {@code int}, rise from call to call and
   * may have gaps. The list is never empty. The records may become visible to the source later.
   */
  void append(List<Long> ids) throws Exception;

  /** The id of a row, which is bound by position to the schema that the stream declares. */
  long idOf(Row row);

  /** Frees the store. The kit deletes {@link FixtureContext#directory()} itself. */
  @Override
  default void close() throws Exception {}
}
