package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.junit.SourceConformanceTest;

class DeltaTest extends SourceConformanceTest {
  @Override
  public Settings settings() {
    return DeltaFixture.SETTINGS.withName("delta");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return DeltaFixture.create(context);
  }
}
