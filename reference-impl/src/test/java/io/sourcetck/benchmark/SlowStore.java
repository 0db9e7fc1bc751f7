package io.sourcetck.benchmark;

import io.sourcetck.Profile;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import io.sourcetck.SourceTck;
import io.sourcetck.reference.conformance.ReferenceSubject;
import io.sourcetck.report.Effort;
import io.sourcetck.report.Report;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The reference source behind a three-method fixture whose every append takes half a second. */
record SlowStore(SourceFixture store) implements SourceFixture {

  static void measure(Table table, Path scratch) {
    SourceSubject subject = context -> new SlowStore(new ReferenceSubject().newFixture(context));
    for (Profile profile : List.of(Profile.QUICK, Profile.STANDARD)) {
      Report report =
          SourceTck.verify(
              subject, Settings.defaults().withProfile(profile).withReportDirectory(scratch));
      report.assertConformant();
      Effort effort = report.effort();
      table.plain(
          "A slow store, " + report.profile() + ", s, against its appends alone",
          Benchmark.seconds(effort),
          effort.fixtureMillis() / 1000.0);
    }
  }

  @Override
  public Dataset<Row> readStream(SparkSession spark) throws Exception {
    return store.readStream(spark);
  }

  @Override
  public void append(List<Long> ids) throws Exception {
    Thread.sleep(500);
    store.append(ids);
  }

  @Override
  public long idOf(Row row) {
    return store.idOf(row);
  }

  @Override
  public void close() throws Exception {
    store.close();
  }
}
