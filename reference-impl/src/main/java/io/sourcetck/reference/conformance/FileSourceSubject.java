package io.sourcetck.reference.conformance;

import io.sourcetck.FixtureContext;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark's own file source on text files, with the least that a fixture must do. */
public final class FileSourceSubject implements SourceSubject {

  @Override
  @SuppressWarnings("try") // The inherited close() may throw anything.
  public SourceFixture newFixture(FixtureContext context) throws IOException {
    Path input = Files.createDirectory(context.directory().resolve("input"));
    return new SourceFixture() {
      @Override
      public Dataset<Row> readStream(SparkSession spark) {
        return spark.readStream().format("text").load(input.toString());
      }

      @Override
      public void append(List<Long> ids) throws IOException {
        // Written elsewhere and moved in, since the source would take half a file for a whole one.
        Path draft = context.directory().resolve("draft");
        Files.write(draft, ids.stream().map(String::valueOf).toList());
        Files.move(draft, input.resolve(ids.get(0) + ".txt"), StandardCopyOption.ATOMIC_MOVE);
      }

      @Override
      public long idOf(Row row) {
        return Long.parseLong(row.getString(0));
      }
    };
  }
}
