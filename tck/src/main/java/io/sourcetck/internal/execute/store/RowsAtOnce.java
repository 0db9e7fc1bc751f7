package io.sourcetck.internal.execute.store;

import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** A fixture for which a call for each row would be too slow. */
public interface RowsAtOnce {
  List<Long> idsOf(List<Row> rows, StructType schema);

  List<Boolean> retractions(List<Row> rows, StructType schema);
}
