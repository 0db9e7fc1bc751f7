package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceApi;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Outages;

class KafkaTest extends OnABroker {
  @Override
  public Settings settings() {
    return Settings.defaults()
        .withName("kafka")
        .withAnotherNode(true)
        .withApi(SourceApi.V1, SourceApi.V2)
        .withLimitOption("maxOffsetsPerTrigger", Long.MAX_VALUE)
        .withLatestOption("startingOffsets", "latest");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return store()
        .withOption("subscribe", "{name}")
        .withStartOption("startingOffsets", "{\"{name}\":{offsets}}")
        .with(Outages.class, store -> denialOf(context.name()))
        .newFixture(context);
  }
}
