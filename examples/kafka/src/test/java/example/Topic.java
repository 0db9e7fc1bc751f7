package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SharedStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A topic that grows partitions and expires records. */
final class Topic implements SourceFixture, Partitions, Retention, SharedStore {
  private final Broker broker;
  private final String name = "topic-" + UUID.randomUUID();
  private final Map<Long, Future<RecordMetadata>> sent = new HashMap<>();
  private int partitions = 2;

  Topic(Broker broker) throws Exception {
    this.broker = broker;
    broker.admin().createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
    broker.awaitPartitions(name, partitions);
  }

  @Override
  public Dataset<Row> readStream(SparkSession spark) {
    return spark
        .readStream()
        .format("kafka")
        .option("kafka.bootstrap.servers", broker.address())
        .option("kafka.fetch.max.wait.ms", 10)
        .option("subscribe", name)
        .option("startingOffsets", "earliest")
        .load();
  }

  @Override
  public void append(List<Long> ids) throws Exception {
    for (long id : ids) {
      var record = new ProducerRecord<>(name, (int) (id % partitions), "", Long.toString(id));
      sent.put(id, broker.producer().send(record));
    }
    for (long id : ids) {
      sent.get(id).get();
    }
  }

  @Override
  public long idOf(Row row) {
    return Long.parseLong(new String(row.<byte[]>getAs("value"), UTF_8));
  }

  @Override
  public void addPartition() throws Exception {
    partitions++;
    broker.admin().createPartitions(Map.of(name, NewPartitions.increaseTo(partitions))).all().get();
    broker.awaitPartitions(name, partitions);
  }

  @Override
  public void expire(List<Long> ids) throws Exception {
    Map<TopicPartition, RecordsToDelete> cuts = new HashMap<>();
    for (long id : ids.stream().sorted().toList()) {
      RecordMetadata at = sent.get(id).get();
      cuts.put(
          new TopicPartition(name, at.partition()), RecordsToDelete.beforeOffset(at.offset() + 1));
    }
    broker.admin().deleteRecords(cuts).all().get();
  }

  @Override
  public void close() throws Exception {
    broker.admin().deleteTopics(List.of(name)).all().get();
  }
}
