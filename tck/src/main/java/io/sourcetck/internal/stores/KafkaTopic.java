package io.sourcetck.internal.stores;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** One topic, and what a client can do to it beside sending records. */
final class KafkaTopic {
  private static final long MILLIS_BETWEEN_LOOKS = 10;
  private static final long SEGMENT_MILLIS = 50;

  private static final String UNTIL_SERVED = "Thread.sleep(1000);";
  private static final StructType RECORD =
      StructType.fromDDL("partition INT, key BINARY, value BINARY");

  final String name;
  final KafkaClients clients;
  private final Program program;
  private int partitions;
  private int transactions;

  KafkaTopic(String name, KafkaClients clients, Program program) {
    this.program = program;
    this.name = name;
    this.clients = clients;
  }

  boolean isCompacted() {
    return clients.topicSettings.getOrDefault("cleanup.policy", "").contains("compact");
  }

  int partitions() {
    return partitions;
  }

  void create(int count) throws Exception {
    Map<String, String> settings = new HashMap<>();
    if (isCompacted()) {
      settings.putAll(Map.of("segment.ms", "" + SEGMENT_MILLIS, "min.cleanable.dirty.ratio", "0"));
    }
    settings.putAll(clients.topicSettings);
    clients
        .admin
        .createTopics(
            List.of(new NewTopic(name, Optional.of(count), Optional.empty()).configs(settings)))
        .all()
        .get();
    awaitPartitions(count);
    program.step("brokers = %s;", clients.given);
    program.step("admin = Admin.create(new HashMap<>(brokers));");
    program.step(
        "admin.createTopics(List.of(new NewTopic(name, Optional.of(%s), Optional.empty()).configs(%s))).all().get();",
        count, settings);
    program.step(UNTIL_SERVED);
    program.removal("admin.deleteTopics(List.of(name)).all().get()");
  }

  void grow(int count) throws Exception {
    clients.admin.createPartitions(Map.of(name, NewPartitions.increaseTo(count))).all().get();
    awaitPartitions(count);
    program.step(
        "admin.createPartitions(Map.of(name, NewPartitions.increaseTo(%s))).all().get();", count);
    program.step(UNTIL_SERVED);
  }

  /** The controller acknowledges a partition before a broker serves it. */
  private void awaitPartitions(int count) throws Exception {
    partitions = count;
    await(
        "serve the partitions of " + name,
        () -> {
          try {
            return clients
                .admin
                .describeTopics(List.of(name))
                .allTopicNames()
                .get()
                .values()
                .stream()
                .allMatch(topic -> topic.partitions().size() == count);
          } catch (ExecutionException e) {
            if (e.getCause() instanceof RetriableException) {
              return false;
            }
            throw e;
          }
        });
  }

  /**
   * The records of a transaction that is given up take positions, and no reader of committed ones
   * sees them.
   */
  void skipPositions(long count) throws Exception {
    Writer writer = begin();
    byte[] filler = {0};
    List<Long> numbers = LongStream.range(0, count * partitions).boxed().toList();
    writer.send(
        numbers,
        numbers.stream()
            .map(i -> RowFactory.create((int) (i % partitions), filler, filler))
            .toList());
    writer.end(false);
  }

  Writer plain() {
    return new Writer(clients.producer(), "producer(false)");
  }

  /** A writer whose transaction has begun. */
  Writer begin() {
    Writer writer = new Writer(clients.begin(), "transaction" + ++transactions);
    program.step("var " + writer.inAProgram + " = producer(true);");
    return writer;
  }

  void deleteThrough(Collection<RecordMetadata> records) throws Exception {
    Map<TopicPartition, RecordsToDelete> cuts = new HashMap<>();
    records.stream()
        .sorted(Comparator.comparingLong(RecordMetadata::offset))
        .forEach(
            at ->
                cuts.put(
                    new TopicPartition(name, at.partition()),
                    RecordsToDelete.beforeOffset(at.offset() + 1)));
    clients.admin.deleteRecords(cuts).all().get();
    cuts.forEach(
        (partition, cut) ->
            program.step(
                "admin.deleteRecords(Map.of(new TopicPartition(name, %s), RecordsToDelete.beforeOffset(%s))).all().get();",
                partition.partition(), cut.beforeOffset()));
  }

  /**
   * No client can ask for a compaction. It can close the open segments, and wait for the cleaner.
   */
  void compactAway(Collection<RecordMetadata> superseded) throws Exception {
    Thread.sleep(2 * SEGMENT_MILLIS);
    program.step("Thread.sleep(%s);", 2 * SEGMENT_MILLIS);
    skipPositions(1);
    program.step(
        "Thread.sleep(%s); // The broker's cleaner compacts the topic meanwhile.",
        KafkaClients.PATIENCE.toMillis());
    try (Consumer<byte[], byte[]> reader = clients.newConsumer()) {
      for (RecordMetadata at : superseded) {
        TopicPartition partition = new TopicPartition(name, at.partition());
        reader.assign(List.of(partition));
        await(
            "compact " + name,
            () -> {
              reader.seek(partition, at.offset());
              return reader.poll(KafkaClients.PATIENCE).records(partition).stream()
                  .findFirst()
                  .filter(first -> first.offset() > at.offset())
                  .isPresent();
            });
      }
    }
  }

  void delete() throws Exception {
    if (partitions > 0) {
      clients.admin.deleteTopics(List.of(name)).all().get();
      partitions = 0;
    }
  }

  private static void await(String what, Callable<Boolean> isDone) throws Exception {
    long deadline = System.nanoTime() + KafkaClients.PATIENCE.toNanos();
    while (!isDone.call()) {
      if (System.nanoTime() > deadline) {
        throw new TimeoutException("The broker did not " + what + " in time");
      }
      Thread.sleep(MILLIS_BETWEEN_LOOKS);
    }
  }

  /** One producer. */
  final class Writer {
    private final Producer<byte[], byte[]> producer;
    private final String inAProgram;

    private Writer(Producer<byte[], byte[]> producer, String inAProgram) {
      this.producer = producer;
      this.inAProgram = inAProgram;
    }

    /** Each row is a partition, a key and a value. */
    List<RecordMetadata> send(List<Long> ids, List<Row> rows) throws Exception {
      List<Future<RecordMetadata>> sending =
          rows.stream()
              .map(
                  row ->
                      producer.send(
                          new ProducerRecord<>(
                              name, row.getInt(0), (byte[]) row.get(1), (byte[]) row.get(2))))
              .toList();
      List<RecordMetadata> places = new ArrayList<>();
      for (Future<RecordMetadata> one : sending) {
        places.add(one.get());
      }
      program.step("send(" + inAProgram + ", frameOf(%s));", program.rows(ids, rows, RECORD));
      return places;
    }

    void end(boolean commits) {
      clients.end(producer, commits);
      program.step(inAProgram + (commits ? ".commitTransaction();" : ".abortTransaction();"));
    }
  }
}
