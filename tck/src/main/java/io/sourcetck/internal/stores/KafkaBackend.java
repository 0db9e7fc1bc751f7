package io.sourcetck.internal.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Compaction;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.PositionGaps;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SchemaChanges;
import io.sourcetck.ability.StartPosition;
import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.spark.SqlLiterals;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A topic that is fed through Kafka's own clients. A record's value begins with its id, or is the
 * JSON of the user's columns.
 */
final class KafkaBackend extends Backend {
  private static final String NEEDS_COMMITTED_READS =
      "The stream would show the records of a transaction that was given up. Give it its option for read_committed.";

  private final NavigableMap<Long, RecordMetadata> sent = new TreeMap<>();
  private final Map<String, Long> deletedByKey = new HashMap<>();
  private final List<RecordMetadata> superseded = new ArrayList<>();
  private final KafkaTopic topic;
  private final boolean holdsJson;

  KafkaBackend(Place place, Records records) {
    super(place, records);
    this.holdsJson = spec.one(Part.SCHEMA).isPresent();
    this.topic =
        new KafkaTopic(
            place.name(),
            new KafkaClients(spec.url(), place.name(), place.filled(Part.WRITE_OPTION)),
            program);
  }

  @Override
  void create() throws Exception {
    try {
      topic.create(records.addPartition());
    } catch (ExecutionException e) {
      if (e.getCause() instanceof org.apache.kafka.common.errors.TimeoutException) {
        throw RunProblem.setup("No Kafka broker answers at the store's address.");
      }
      throw e;
    }
  }

  @Override
  void append(List<Long> ids) throws Exception {
    records.add(ids);
    send(topic.plain(), ids);
  }

  private void send(KafkaTopic.Writer writer, List<Long> ids) throws Exception {
    List<RecordMetadata> places =
        writer.send(ids, ids.stream().map(id -> recordOf(id, value(id))).toList());
    for (int i = 0; i < ids.size(); i++) {
      sent.put(ids.get(i), places.get(i));
    }
  }

  private Row recordOf(long id, byte @Nullable [] value) {
    return RowFactory.create(records.partitionOf(id), key(id), value);
  }

  private byte @Nullable [] key(long id) {
    return id % 3 == 0 && !topic.isCompacted()
        ? null
        : ("clé " + records.keyOf(id)).getBytes(UTF_8);
  }

  private byte[] value(long id) {
    if (holdsJson) {
      return new GenericRowWithSchema(
              records.columns().stream().map(column -> records.value(column, id)).toArray(),
              records.schema())
          .json()
          .getBytes(UTF_8);
    }
    byte[] text = (id + " Zoë 名前 " + HardRows.largeFor(id)).getBytes(UTF_8);
    return id % 2 == 0 ? text : ArrayUtils.addAll(text, (byte) 0, (byte) -1);
  }

  @Override
  String idColumn() {
    return holdsJson ? super.idColumn() : "value";
  }

  @Override
  OptionalLong idOfATombstone(Row row) {
    return topic.isCompacted() && row.getAs("value") == null
        ? OptionalLong.of(requireNonNull(deletedByKey.get(RowIds.textOf(row.getAs("key")))))
        : OptionalLong.empty();
  }

  @Override
  String idOfATombstone() {
    return deletedByKey.entrySet().stream()
        .map(
            deleted ->
                "WHEN value IS NULL AND string(key) = %s THEN '-%s' "
                    .formatted(SqlLiterals.of(deleted.getKey()), deleted.getValue()))
        .collect(joining());
  }

  @Override
  StructType knownColumns() {
    return holdsJson
        ? super.knownColumns()
        : StructType.fromDDL(
            "key BINARY, value BINARY, topic STRING, partition INT, offset BIGINT, timestamp TIMESTAMP");
  }

  @Override
  Map<String, @Nullable Object> valuesOf(long id) {
    if (holdsJson) {
      return super.valuesOf(id);
    }
    RecordMetadata at = requireNonNull(sent.get(id));
    Map<String, @Nullable Object> values =
        new HashMap<>(
            Map.of(
                "value",
                value(id),
                "topic",
                topic.name,
                "partition",
                at.partition(),
                "offset",
                at.offset(),
                "timestamp",
                Instant.ofEpochMilli(at.timestamp())));
    values.put("key", key(id));
    return values;
  }

  /** Each partition begins after those of its records that are older. */
  @Override
  Blanks startingAt(long id) {
    long[] next = new long[topic.partitions()];
    sent.headMap(id).values().forEach(older -> next[older.partition()] = older.offset() + 1);
    return super.startingAt(id)
        .with(
            "offsets",
            IntStream.range(0, next.length)
                .mapToObj(partition -> "\"" + partition + "\":" + next[partition])
                .collect(joining(",", "{", "}")));
  }

  @Override
  List<Row> readBack() {
    throw new UnsupportedOperationException("A topic holds any bytes, and needs no trial");
  }

  @Override
  boolean remove() throws Exception {
    try {
      topic.delete();
    } finally {
      topic.clients.close();
    }
    return true;
  }

  @Override
  String describe() {
    return "the topic " + topic.name;
  }

  @Override
  void offer(Offers offers, Findings findings) {
    boolean readsCommitted = spec.hasAnOptionOf("read_committed");
    boolean compacted = topic.isCompacted();
    String uncompacted = "Records change only under the write option cleanup.policy=compact.";
    offers.share();
    offers.add(Partitions.class, () -> topic.grow(records.addPartition()));
    offers.addIf(readsCommitted, Transactions.class, this::begin, NEEDS_COMMITTED_READS);
    offers.addIf(readsCommitted, PositionGaps.class, topic::skipPositions, NEEDS_COMMITTED_READS);
    offers.addIf(
        !compacted,
        Retention.class,
        Offers.retention(spec.flag(Part.TOLERATED_LOSS).orElse(false), this::expire),
        "A compacted topic keeps its newest records.");
    offers.addIf(compacted, Changes.class, new Keys(), uncompacted);
    offers.addIf(
        compacted && readsCommitted,
        Compaction.class,
        this::compact,
        compacted ? NEEDS_COMMITTED_READS : uncompacted);
    offers.lacks.put(SchemaChanges.class, "A topic has no columns.");
    if (spec.hasAnOptionOf("latest") && !spec.hasAnOptionOf("earliest")) {
      offers.add(StartPosition.class, () -> true);
    }
  }

  private Transactions.Transaction begin(List<Long> ids) throws Exception {
    records.add(ids);
    KafkaTopic.Writer writer = topic.begin();
    send(writer, ids);
    return Offers.transaction(writer::end);
  }

  private Set<Long> expire(Set<Long> ids) throws Exception {
    topic.deleteThrough(ids.stream().map(id -> requireNonNull(sent.get(id))).toList());
    return ids;
  }

  private void compact() throws Exception {
    topic.compactAway(superseded);
    superseded.clear();
  }

  /** A later record under the same key is an update, and one without a value is a delete. */
  private final class Keys implements Changes {
    @Override
    public Changes.Delivery delivery() {
      return Changes.Delivery.LATEST_STATE;
    }

    @Override
    public void update(long id, long newId) throws Exception {
      records.replace(id, newId);
      send(topic.plain(), List.of(newId));
      superseded.add(requireNonNull(sent.get(id)));
    }

    @Override
    public void delete(long id) throws Exception {
      deletedByKey.put(RowIds.textOf(requireNonNull(key(id))), id);
      topic.plain().send(List.of(id), List.of(recordOf(id, null)));
      superseded.add(requireNonNull(sent.get(id)));
    }
  }
}
