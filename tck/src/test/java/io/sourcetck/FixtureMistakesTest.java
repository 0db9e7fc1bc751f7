package io.sourcetck;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Problem.Party;
import io.sourcetck.report.Report;
import io.sourcetck.report.Verdict;
import io.sourcetck.testing.ListFixture;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mistake in the fixture gets one sentence that says what to do, and never blames the source. */
class FixtureMistakesTest {
  @TempDir Path reports;

  @Test
  void unknownFormat() {
    assertThat(problemWithStream(spark -> spark.readStream().format("no-such-format").load()))
        .contains("does not know the format", "class path");
  }

  @Test
  void batchFrame() {
    assertThat(problemWithStream(spark -> spark.range(3).toDF()))
        .contains("batch frame: use spark.readStream()");
  }

  @Test
  void operatorAfterLoad() {
    assertThat(problemWithStream(spark -> spark.readStream().format("rate").load().select("value")))
        .contains("ends in a Project", "bare result of load()");
  }

  @Test
  void idOfThatIsOffByOne() {
    SourceSubject subject =
        context ->
            new ListFixture(context) {
              @Override
              public long idOf(Row row) {
                return row.getLong(0) + 1;
              }
            };

    assertThat(problemOf(subject)).contains("idOf() miscounts");
  }

  private String problemWithStream(Function<SparkSession, Dataset<Row>> stream) {
    return problemOf(
        context ->
            new ListFixture(context) {
              @Override
              public Dataset<Row> readStream(SparkSession spark) {
                return stream.apply(spark);
              }
            });
  }

  private String problemOf(SourceSubject subject) {
    Report report = SourceTck.verify(subject, ListFixture.brisk(reports));
    assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(report.problem().party()).isEqualTo(Party.FIXTURE);
    return report.problem().message();
  }
}
