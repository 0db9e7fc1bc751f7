package example;

import io.sourcetck.SourceFixture;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

record Events(String url, Connection db) implements SourceFixture {
  public Dataset<Row> readStream(SparkSession spark) {
    return spark.readStream().format("example.EventProvider").option("url", url).load();
  }

  public void append(List<Long> ids) throws SQLException {
    db.createStatement().execute("INSERT INTO events SELECT * FROM UNNEST(ARRAY" + ids + ")");
  }

  public long idOf(Row row) {
    return row.getLong(0);
  }

  public void close() throws SQLException {
    db.close();
  }
}
