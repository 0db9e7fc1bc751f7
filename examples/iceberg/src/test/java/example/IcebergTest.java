package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.junit.SourceConformanceTest;

class IcebergTest extends SourceConformanceTest {
  @Override
  public Settings settings() {
    return Settings.defaults()
        .withName("iceberg")
        .withLimitOption("streaming-max-files-per-micro-batch", Integer.MAX_VALUE);
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return IcebergFixture.create(context.spark(), context.directory());
  }
}
