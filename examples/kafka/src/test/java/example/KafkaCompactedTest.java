package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Resharding;
import java.util.List;
import java.util.Map;

class KafkaCompactedTest extends OnABroker {
  @Override
  public Settings settings() {
    return Settings.defaults()
        .withName("kafka-compacted")
        .withLimitOption("maxOffsetsPerTrigger", Long.MAX_VALUE)
        .withWaiver(
            "partitions-may-end/threw-KafkaIllegalStateException"
                + "-in-KafkaExceptions.partitionsDeleted/removed-partition",
            "A deleted topic counts as data loss, however far it was read");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) throws Exception {
    String idle = context.name() + "-idle";
    broker().createTopic(idle, 1, Map.of());
    return store()
        .withOption("subscribePattern", "{name}.*")
        .withWriteOption("cleanup.policy", "compact")
        .with(
            Resharding.class,
            store ->
                new Resharding() {
                  @Override
                  public boolean removePartition(List<Long> committed) throws Exception {
                    return broker().deleteTopic(idle);
                  }
                })
        .withRemoval(store -> broker().deleteTopic(idle))
        .newFixture(context);
  }
}
