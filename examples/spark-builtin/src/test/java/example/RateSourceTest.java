package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.ReadOnlyFixture;
import io.sourcetck.Settings;
import io.sourcetck.junit.SourceConformanceTest;

class RateSourceTest extends SourceConformanceTest {
  @Override
  public Settings settings() {
    return Settings.defaults().withName("rate-micro-batch");
  }

  @Override
  public ReadOnlyFixture newFixture(FixtureContext context) {
    return spark -> spark.readStream().format("rate-micro-batch").option("rowsPerBatch", 5).load();
  }
}
