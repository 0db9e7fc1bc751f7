package io.sourcetck.internal.python;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Changes.Delivery;
import io.sourcetck.ability.Compaction;
import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.ExplicitStart;
import io.sourcetck.ability.OlderOffsets;
import io.sourcetck.ability.Operations;
import io.sourcetck.ability.Outages;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.PositionGaps;
import io.sourcetck.ability.Resharding;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SchemaChanges;
import io.sourcetck.ability.StaleReads;
import io.sourcetck.ability.StartPosition;
import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.execute.spark.PythonStreams;
import io.sourcetck.internal.execute.store.RemoteFixture;
import io.sourcetck.report.Connector;
import io.sourcetck.report.Reach;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Every ability, as calls of a Python fixture's methods. The kit sees only those that it has. */
public final class PythonFixture
    implements SourceFixture,
        RemoteFixture,
        Changes,
        Compaction,
        ExpectedValues,
        ExplicitStart,
        OlderOffsets,
        Operations,
        Outages,
        Partitions,
        PositionGaps,
        StaleReads,
        Resharding,
        Retention,
        SchemaChanges,
        StartPosition,
        Transactions {
  private final PythonObject fixture;

  PythonFixture(PythonObject fixture) {
    this.fixture = fixture;
  }

  @Override
  @SuppressWarnings("unchecked") // Python checks that it got a DataFrame.
  public Dataset<Row> readStream(SparkSession session) {
    AtomicReference<@Nullable Object> slot = new AtomicReference<>(session);
    fixture.callWith(slot, "read_stream");
    return (Dataset<Row>) requireNonNull(slot.get());
  }

  @Override
  public void append(List<Long> ids) {
    fixture.call("append", ids);
  }

  @Override
  public long idOf(Row row) {
    return idsOf(List.of(row), row.schema()).get(0);
  }

  @Override
  public List<Long> idsOf(List<Row> rows, StructType schema) {
    return listOf(fixture.call("ids_of", PythonValues.write(rows, schema)), JsonNode::asLong);
  }

  @Override
  public boolean retracts(Row row) {
    return retractions(List.of(row), row.schema()).get(0);
  }

  @Override
  public List<Boolean> retractions(List<Row> rows, StructType schema) {
    return listOf(
        fixture.call("retractions", PythonValues.write(rows, schema)), JsonNode::asBoolean);
  }

  @Override
  public Map<String, @Nullable Object> valuesOf(long id) {
    return requireNonNull(valuesOf(List.of(id), new StructType()).get(id));
  }

  @Override
  public Map<Long, Map<String, @Nullable Object>> valuesOf(List<Long> ids, StructType schema) {
    JsonNode records = fixture.call("values_of", ids);
    Map<Long, Map<String, @Nullable Object>> values = new HashMap<>();
    for (int i = 0; i < ids.size(); i++) {
      values.put(ids.get(i), PythonValues.readFields(records.get(i).get("dict"), schema));
    }
    return values;
  }

  @Override
  public Supplier<Reach> watchReach(PythonStreams.Registration source) {
    return new PythonReach(fixture.subject(), source);
  }

  @Override
  public Connector describe(PythonStreams.Registration source, Map<String, String> options) {
    JsonNode found = fixture.call("describe", source.pickleBase64());
    return new Connector(
        found.get(0).asText(), found.get(1).textValue(), found.get(2).textValue(), options);
  }

  @Override
  public Map<String, String> inspect(
      PythonStreams.Registration source,
      Map<String, String> options,
      StructType schema,
      Duration patience) {
    return mapOf(
        fixture.call(
            "inspect",
            source.pickleBase64(),
            options,
            schema.json(),
            patience.toMillis() / 1000.0));
  }

  @Override
  public Transaction begin(List<Long> ids) {
    PythonObject transaction = fixture.at(fixture.call("begin", ids));
    return new Transaction() {
      @Override
      public void commit() {
        transaction.call("commit");
      }

      @Override
      public void rollback() {
        transaction.call("rollback");
      }
    };
  }

  @Override
  public Delivery delivery() {
    return Delivery.valueOf(fixture.call("delivery").asText().toUpperCase(Locale.ROOT));
  }

  @Override
  public void update(long id, long newId) {
    fixture.call("update", id, newId);
  }

  @Override
  public void delete(long id) {
    fixture.call("delete", id);
  }

  @Override
  public boolean changeSchema(Change change) {
    return fixture.call("change_schema", change.name().toLowerCase(Locale.ROOT)).asBoolean();
  }

  @Override
  public Map<String, Operation> operations() {
    return listOf(fixture.call("operations"), JsonNode::asText).stream()
        .collect(toMap(name -> name, name -> () -> fixture.call("operate", name)));
  }

  @Override
  public void compact() {
    fixture.call("compact");
  }

  @Override
  public Map<String, String> optionsToStartAt(long id) {
    return mapOf(fixture.call("options_to_start_at", id));
  }

  @Override
  public Optional<String> olderSpelling(String offsetJson) {
    return Optional.ofNullable(fixture.call("older_spelling", offsetJson).textValue());
  }

  @Override
  public void beginOutage() {
    fixture.call("begin_outage");
  }

  @Override
  public void endOutage() {
    fixture.call("end_outage");
  }

  @Override
  public void beginStaleReads() {
    fixture.call("begin_stale_reads");
  }

  @Override
  public void endStaleReads() {
    fixture.call("end_stale_reads");
  }

  @Override
  public void skipPositions(long count) {
    fixture.call("skip_positions", count);
  }

  @Override
  public void addPartition() {
    fixture.call("add_partition");
  }

  @Override
  public boolean closePartition() {
    return fixture.call("close_partition").asBoolean();
  }

  @Override
  public boolean splitPartition() {
    return fixture.call("split_partition").asBoolean();
  }

  @Override
  public boolean removePartition(List<Long> committed) {
    return fixture.call("remove_partition", committed).asBoolean();
  }

  @Override
  public void expire(List<Long> ids) {
    fixture.call("expire", ids);
  }

  @Override
  public boolean toleratesLoss() {
    return fixture.call("tolerates_loss").asBoolean();
  }

  @Override
  public Optional<List<Long>> goneAmong(List<Long> ids) {
    return Optional.of(fixture.call("gone_among", ids))
        .filter(JsonNode::isArray)
        .map(gone -> listOf(gone, JsonNode::asLong));
  }

  @Override
  public boolean startsAtLatest() {
    return fixture.call("starts_at_latest").asBoolean();
  }

  @Override
  public void close() {
    fixture.call("close");
  }

  private static <T> List<T> listOf(JsonNode array, Function<JsonNode, T> element) {
    List<T> list = new ArrayList<>();
    array.forEach(node -> list.add(element.apply(node)));
    return list;
  }

  private static Map<String, String> mapOf(JsonNode object) {
    return object.properties().stream()
        .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().asText()));
  }
}
