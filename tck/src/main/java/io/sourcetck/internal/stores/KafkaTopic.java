package io.sourcetck.internal.stores;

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

/** One topic, and what a client can do to it beside sending records. */
final class KafkaTopic {
  private static final long MILLIS_BETWEEN_LOOKS = 10;
  private static final long SEGMENT_MILLIS = 50;

  final String name;
  final KafkaClients clients;
  private int partitions;

  KafkaTopic(String name, KafkaClients clients) {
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
  }

  void grow(int count) throws Exception {
    clients.admin.createPartitions(Map.of(name, NewPartitions.increaseTo(count))).all().get();
    awaitPartitions(count);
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
    Producer<byte[], byte[]> producer = clients.begin();
    byte[] filler = {0};
    List<Future<RecordMetadata>> sending =
        LongStream.range(0, count * partitions)
            .mapToObj(
                i ->
                    producer.send(
                        new ProducerRecord<>(name, (int) (i % partitions), filler, filler)))
            .toList();
    for (Future<RecordMetadata> one : sending) {
      one.get();
    }
    clients.end(producer, false);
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
  }

  /**
   * No client can ask for a compaction. It can close the open segments, and wait for the cleaner.
   */
  void compactAway(Collection<RecordMetadata> superseded) throws Exception {
    Thread.sleep(2 * SEGMENT_MILLIS);
    skipPositions(1);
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
}
