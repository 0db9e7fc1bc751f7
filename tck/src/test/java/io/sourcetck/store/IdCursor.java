package io.sourcetck.store;

import io.sourcetck.internal.execute.spark.SparkVersions;
import io.sourcetck.testing.ListSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Map;

/** Streams any JDBC table by its highest id, and so loses a row that commits late. */
public final class IdCursor implements StreamSourceProvider {
  @Override
  public Tuple2<String, StructType> sourceSchema(
      SQLContext spark, Option<StructType> schema, String format, Map<String, String> options) {
    return new Tuple2<>("cursor", rows(spark, options, "1 = 0").schema());
  }

  private static Dataset<Row> rows(SQLContext spark, Map<String, String> options, String where) {
    return spark
        .read()
        .format("jdbc")
        .option("url", options.apply("url"))
        .option("query", "SELECT * FROM " + options.apply("table") + " WHERE " + where)
        .load();
  }

  @Override
  public Source createSource(
      SQLContext spark,
      String metadata,
      Option<StructType> given,
      String format,
      Map<String, String> options) {
    StructType declared = sourceSchema(spark, given, format, options)._2();
    return new Source() {
      private long highest;

      @Override
      public StructType schema() {
        return declared;
      }

      @Override
      public Option<Offset> getOffset() {
        try (Connection db = DriverManager.getConnection(options.apply("url"));
            ResultSet last =
                db.createStatement()
                    .executeQuery("SELECT MAX(id) FROM " + options.apply("table"))) {
          last.next();
          highest = Math.max(highest, last.getLong(1));
          return Option.apply(highest == 0 ? null : ListSource.offset("" + highest));
        } catch (SQLException e) {
          throw new IllegalStateException(e);
        }
      }

      @Override
      public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
        highest = Math.max(highest, ListSource.position(end));
        Dataset<Row> rows =
            rows(
                spark,
                options,
                "id > "
                    + (start.isEmpty() ? 0 : ListSource.position(start.get()))
                    + " AND id <= "
                    + ListSource.position(end));
        if (!rows.schema().equals(declared)) {
          throw new IllegalStateException("The table's columns have changed");
        }
        return SparkVersions.streamingFrame(
            spark.sparkSession(), rows.queryExecution().toRdd(), declared);
      }

      @Override
      public void stop() {}
    };
  }
}
