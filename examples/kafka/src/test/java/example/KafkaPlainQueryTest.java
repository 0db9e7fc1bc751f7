package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The kit's finding in Kafka's source, shown with no part of the kit. */
class KafkaPlainQueryTest {
  @RegisterExtension static final PlainSpark SPARK = new PlainSpark(Map.of());

  @TempDir private Path logs;
  @TempDir private Path folder;

  @Test
  void aTopicThatIsDeletedOnceItIsReadStopsTheQuery() throws Exception {
    try (Broker broker = Broker.start(logs)) {
      broker.createTopic("orders-old", 1, Map.of());
      broker.createTopic("orders-new", 1, Map.of());
      PlainQuery query =
          new PlainQuery(
              folder,
              () ->
                  SPARK
                      .session()
                      .readStream()
                      .format("kafka")
                      .options(broker.readOptions())
                      .option("subscribePattern", "orders-.*")
                      .load()
                      .selectExpr("CAST(value AS STRING)"));
      broker.producer().send(new ProducerRecord<>("orders-old", "one")).get();
      query.catchUp();
      assertThat(query.delivered("value")).containsExactly("one");

      broker.deleteTopic("orders-old");

      assertThatThrownBy(query::catchUp).hasStackTraceContaining("have been deleted");
    }
  }
}
