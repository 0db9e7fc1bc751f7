package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.junit.SourceConformanceTest;

/** The connector's batch writer makes hashes and not streams, so no ready-made store fits. */
class RedisTest extends SourceConformanceTest {
  @Override
  public Settings settings() {
    return Subjects.named("redis", Entries.SPARK_SETTINGS)
        .withShownOptions("stream.keys", "stream.offsets")
        .withWaiver("batch-repeatable/lost-rows/second-read", "A read moves the consumer group on")
        .withWaiver(
            "queries-independent/lost-rows/second-query+first-batch",
            "They share the default group");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return new Entries(context.name());
  }
}
