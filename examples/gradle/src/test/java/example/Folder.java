package example;

import io.sourcetck.SourceFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A folder of files in some format, in which a record is a line made from a template. */
record Folder(Path path, String format, String template) implements SourceFixture {
  @Override
  public Dataset<Row> readStream(SparkSession spark) {
    return spark.readStream().format(format).schema("value STRING").load(path.toString());
  }

  @Override
  public void append(List<Long> ids) throws IOException {
    Path hidden =
        Files.write(path.resolve(".next"), ids.stream().map(template::formatted).toList());
    Files.move(hidden, path.resolve(ids.get(0) + "." + format));
  }

  @Override
  public long idOf(Row row) {
    return Long.parseLong(row.getString(0));
  }
}
