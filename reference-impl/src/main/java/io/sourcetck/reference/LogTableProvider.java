package io.sourcetck.reference;

import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The format {@code reference-log-v2}: a DataSource V2 {@code MicroBatchStream}. */
public final class LogTableProvider implements TableProvider, DataSourceRegister {
  private static final String NAME = "reference-log-v2";

  @Override
  public String shortName() {
    return NAME;
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return ReadTask.SCHEMA;
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    LogOptions.of(options); // A bad option fails load(), not the query.
    return new LogTable(SparkSession.active());
  }

  private record LogTable(SparkSession spark) implements SupportsRead {
    @Override
    public String name() {
      return NAME;
    }

    @Override
    @SuppressWarnings("deprecation") // Still abstract in Spark 3.5.
    public StructType schema() {
      return ReadTask.SCHEMA;
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.MICRO_BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
      return () -> new LogScan(spark, LogOptions.of(options.asCaseSensitiveMap()));
    }
  }

  private record LogScan(SparkSession spark, LogOptions options) implements Scan {
    @Override
    public StructType readSchema() {
      return ReadTask.SCHEMA;
    }

    @Override
    public String description() {
      return NAME;
    }

    @Override
    public MicroBatchStream toMicroBatchStream(String checkpointLocation) {
      return new LogMicroBatchStream(
          new LogView(spark, options, checkpointLocation), options.maxRows());
    }
  }
}
