package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.SharedStore;
import io.sourcetck.junit.SourceConformanceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

class FileSourceTest extends SourceConformanceTest {
  @Override
  public Settings settings() {
    return Settings.defaults()
        .withName("file")
        .withOptionSet("default", Map.of())
        .withOptionSet("limited", Map.of("maxFilesPerTrigger", "1"))
        .withLimitOption("maxFilesPerTrigger", Integer.MAX_VALUE);
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return new Folder(context.directory());
  }

  record Folder(Path path) implements SourceFixture, SharedStore {
    @Override
    public Dataset<Row> readStream(SparkSession spark) {
      return spark.readStream().format("csv").schema("id LONG").load(path.toString());
    }

    @Override
    public void append(List<Long> ids) throws IOException {
      // Spark skips hidden files, so it never sees half of one.
      Path hidden = Files.write(path.resolve(".next"), ids.stream().map(String::valueOf).toList());
      Files.move(hidden, path.resolve(ids.get(0) + ".csv"));
    }

    @Override
    public long idOf(Row row) {
      return row.getLong(0);
    }
  }
}
