package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.junit.SourceConformanceTest;
import java.util.Map;

class DeltaLimitedTest extends SourceConformanceTest {
  @Override
  public Settings settings() {
    return DeltaFixture.SETTINGS
        .withName("delta")
        .withOptionSet("limited", Map.of("maxFilesPerTrigger", "1"));
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return DeltaFixture.create(context);
  }
}
