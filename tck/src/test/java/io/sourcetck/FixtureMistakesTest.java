package io.sourcetck;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Problem.Party;
import io.sourcetck.report.Report;
import io.sourcetck.report.Status;
import io.sourcetck.report.Verdict;
import io.sourcetck.testing.ListFixture;
import io.sourcetck.testing.ListSource;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Option;

/** A mistake in the fixture gets one sentence that says what to do, and never blames the source. */
class FixtureMistakesTest {
  @TempDir Path reports;

  @Test
  void unknownFormat() {
    assertThat(problemWithStream(spark -> spark.readStream().format("no-such-format").load()))
        .contains("does not know the format 'no-such-format'", "class path");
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

  @Test
  void idOfThatReadsAColumnOfAnotherType() {
    assertThat(problemOf(context -> readingPositions(context, "string")))
        .isEqualTo(
            "The fixture's idOf() reads the column 'position', but the appended ids arrive in 'value': read that one.");
  }

  @Test
  void idOfThatCannotBeToldFromSwappedColumnsFailsOneRuleAndIsNamedFirst() {
    Report report =
        SourceTck.verify(
            context -> readingPositions(context, "bigint"), ListFixture.brisk(reports));

    assertThat(report.rules())
        .filteredOn(rule -> rule.status() == Status.FAILED)
        .singleElement()
        .satisfies(rule -> assertThat(rule.message()).contains("Check idOf() first"));
  }

  /** A correct source that has the ids in its second column. */
  private static SourceFixture readingPositions(FixtureContext context, String typeOfValue) {
    StructType schema = StructType.fromDDL("position bigint, value " + typeOfValue);
    return new ListFixture(context) {
      @Override
      public Dataset<Row> readStream(SparkSession spark) {
        return context.streamOf(
            schema,
            path ->
                new ListSource(store) {
                  @Override
                  public StructType schema() {
                    return schema;
                  }

                  @Override
                  public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
                    return super.getBatch(start, end)
                        .selectExpr(
                            "id + 1000 as position", "cast(id as " + typeOfValue + ") as value");
                  }
                });
      }
    };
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
