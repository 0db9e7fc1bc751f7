package example;

import io.sourcetck.SourceFixture;
import io.sourcetck.ability.SharedStore;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** An Iceberg table of one column, addressed by its path. */
record IcebergFixture(SparkSession writer, String path) implements SourceFixture, SharedStore {
  static IcebergFixture create(SparkSession spark, Path directory) {
    Schema schema = new Schema(Types.NestedField.optional(1, "value", Types.LongType.get()));
    new HadoopTables().create(schema, directory.toString());
    return new IcebergFixture(spark, directory.toString());
  }

  @Override
  public Dataset<Row> readStream(SparkSession spark) {
    return spark.readStream().format("iceberg").load(path);
  }

  @Override
  public void append(List<Long> ids) {
    writer.createDataset(ids, Encoders.LONG()).write().format("iceberg").mode("append").save(path);
  }

  @Override
  public long idOf(Row row) {
    return row.getLong(0);
  }
}
