package io.sourcetck.internal.execute.store;

import io.sourcetck.internal.execute.spark.PythonStreams;
import io.sourcetck.report.Connector;
import io.sourcetck.report.Reach;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A fixture in another process. */
public interface RemoteFixture extends RowsAtOnce {
  Map<Long, Map<String, @Nullable Object>> valuesOf(List<Long> ids, StructType schema);

  /** Names the source's class and the distribution that it comes from. */
  Connector describe(PythonStreams.Registration source, Map<String, String> options);

  /**
   * Counts what Spark's workers run of the source from now on, and returns the way to read that.
   */
  Supplier<Reach> watchReach(PythonStreams.Registration source);

  /**
   * Runs a Python source's class outside Spark, on this fixture's empty store.
   *
   * @return what it does wrong there, by the name of each flaw, with the evidence
   */
  Map<String, String> inspect(
      PythonStreams.Registration source,
      Map<String, String> options,
      StructType schema,
      Duration patience);
}
