package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.sourcetck.SourceFixture;
import io.sourcetck.ability.ConcurrentAppends;
import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.ExplicitStart;
import io.sourcetck.ability.Outages;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SharedStore;
import io.sourcetck.ability.Transactions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A topic with transactional producers, which grows partitions and expires records. */
final class Topic
    implements SourceFixture,
        ConcurrentAppends,
        ExpectedValues,
        ExplicitStart,
        Outages,
        Partitions,
        Retention,
        SharedStore,
        Transactions {
  private final Broker broker;
  private final String name;
  private final NavigableMap<Long, RecordMetadata> sent = new TreeMap<>();
  private int partitions = 2;

  Topic(Broker broker, String name) throws Exception {
    this.broker = broker;
    this.name = name;
    broker.createTopic(name, partitions, Map.of());
  }

  @Override
  public Dataset<Row> readStream(SparkSession spark) {
    return broker.reader(spark).option("subscribe", name).load();
  }

  @Override
  public void append(List<Long> ids) throws Exception {
    send(broker.producer(), ids);
  }

  @Override
  public Transaction begin(List<Long> ids) throws Exception {
    Producer<String, String> producer = broker.borrowProducer();
    producer.beginTransaction();
    send(producer, ids);
    return new Transaction() {
      @Override
      public void commit() {
        producer.commitTransaction();
        broker.idle().add(producer);
      }

      @Override
      public void rollback() {
        producer.abortTransaction();
        broker.idle().add(producer);
      }
    };
  }

  private void send(Producer<String, String> producer, List<Long> ids) throws Exception {
    Map<Long, Future<RecordMetadata>> sending = new HashMap<>();
    for (long id : ids) {
      var record = new ProducerRecord<>(name, (int) (id % partitions), "", Long.toString(id));
      sending.put(id, producer.send(record));
    }
    for (long id : ids) {
      sent.put(id, sending.get(id).get());
    }
  }

  @Override
  public long idOf(Row row) {
    return Long.parseLong(new String(row.<byte[]>getAs("value"), UTF_8));
  }

  @Override
  public Map<String, Object> valuesOf(long id) {
    RecordMetadata at = sent.get(id);
    return Map.of(
        "topic", name,
        "partition", at.partition(),
        "offset", at.offset(),
        "timestamp", Instant.ofEpochMilli(at.timestamp()));
  }

  @Override
  public Map<String, String> optionsToStartAt(long id) {
    long[] next = new long[partitions];
    sent.headMap(id).values().forEach(older -> next[older.partition()] = older.offset() + 1);
    String offsets =
        IntStream.range(0, partitions)
            .mapToObj(partition -> "\"" + partition + "\":" + next[partition])
            .collect(joining(","));
    return Map.of("startingOffsets", "{\"" + name + "\":{" + offsets + "}}");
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
      RecordMetadata at = sent.get(id);
      cuts.put(
          new TopicPartition(name, at.partition()), RecordsToDelete.beforeOffset(at.offset() + 1));
    }
    broker.admin().deleteRecords(cuts).all().get();
  }

  @Override
  public void beginOutage() throws Exception {
    broker.deny(name, true);
  }

  @Override
  public void endOutage() throws Exception {
    broker.deny(name, false);
  }

  @Override
  public void close() throws Exception {
    broker.deleteTopic(name);
  }
}
