package io.sourcetck.reference.conformance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sourcetck.FixtureContext;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Compaction;
import io.sourcetck.ability.ConcurrentAppends;
import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.ExplicitStart;
import io.sourcetck.ability.OlderOffsets;
import io.sourcetck.ability.Outages;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.ResourceCount;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SharedStore;
import io.sourcetck.ability.StaleReads;
import io.sourcetck.ability.StartPosition;
import io.sourcetck.ability.Transactions;
import io.sourcetck.reference.LogWriter;
import io.sourcetck.reference.conformance.MeteredFileSystem.Outage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A reference log with every ability that the kit knows. A record's value is its id. */
final class LogFixture
    implements SourceFixture,
        Compaction,
        ConcurrentAppends,
        ExpectedValues,
        ExplicitStart,
        OlderOffsets,
        Outages,
        Partitions,
        ResourceCount,
        Retention,
        SharedStore,
        StaleReads,
        StartPosition,
        Transactions {
  static final String START_OPTION = "startingPosition";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Configuration HADOOP = new Configuration();

  static {
    HADOOP.set(MeteredFileSystem.SETTING, MeteredFileSystem.class.getName());
  }

  private final String format;
  private final boolean startsAtLatest;
  private final Path root;
  private final MeteredFileSystem.Meter meter;
  private final LogWriter writer;

  /** For each partition, the id at each position. */
  private final List<List<Long>> written = new ArrayList<>();

  private final Map<Long, Map<String, @Nullable Object>> values = new HashMap<>();

  /**
   * The first position that the last write gave to each partition, while nothing else has happened.
   */
  private final Map<Integer, Long> lastWrite = new HashMap<>();

  private int appends;
  private int outages;

  LogFixture(String format, FixtureContext context) throws IOException {
    this.format = format;
    startsAtLatest = "latest".equalsIgnoreCase(context.options().get(START_OPTION));
    root =
        new Path(
            MeteredFileSystem.SCHEME, null, context.directory().resolve("log").toUri().getPath());
    writer = LogWriter.open(root.toString(), HADOOP);
    written.add(new ArrayList<>());
    writer.addPartition();
    written.add(new ArrayList<>());
    meter = MeteredFileSystem.meter(root);
  }

  @Override
  public Dataset<Row> readStream(SparkSession spark) {
    return spark
        .readStream()
        .format(format)
        .option(MeteredFileSystem.SETTING, MeteredFileSystem.class.getName())
        .load(root.toString());
  }

  /** Splits the ids between two partitions, which take turns, so that some lie idle. */
  @Override
  public void append(List<Long> ids) throws IOException {
    lastWrite.clear();
    int half = (ids.size() + 1) / 2;
    appendTo(appends % written.size(), ids.subList(0, half));
    appends++;
    if (half < ids.size()) {
      appendTo(appends % written.size(), ids.subList(half, ids.size()));
    }
  }

  private void appendTo(int partition, List<Long> ids) throws IOException {
    remember(partition, writer.append(partition, texts(ids)), ids);
  }

  private static List<String> texts(List<Long> ids) {
    return ids.stream().map(String::valueOf).toList();
  }

  private void remember(int partition, long from, List<Long> ids) {
    lastWrite.putIfAbsent(partition, from);
    written.get(partition).addAll(ids);
    for (int i = 0; i < ids.size(); i++) {
      long id = ids.get(i);
      values.put(id, Map.of("partition", partition, "position", from + i, "value", "" + id));
    }
  }

  @Override
  public Transaction begin(List<Long> ids) throws IOException {
    int partition = appends++ % written.size();
    LogWriter.Transaction open = writer.begin(partition, texts(ids));
    return new Transaction() {
      @Override
      public void commit() throws IOException {
        remember(partition, open.commit(), ids);
      }

      @Override
      public void rollback() throws IOException {
        open.rollback();
      }
    };
  }

  @Override
  public Map<String, @Nullable Object> valuesOf(long id) {
    return requireNonNull(values.get(id));
  }

  /** Each partition begins after those of its records that are older. */
  @Override
  public Map<String, String> optionsToStartAt(long id) {
    return Map.of(
        START_OPTION,
        written.stream()
            .map(ids -> Long.toString(ids.stream().filter(other -> other < id).count()))
            .collect(joining(",")));
  }

  @Override
  public long idOf(Row row) {
    return Long.parseLong(row.getString(2));
  }

  @Override
  public void addPartition() throws IOException {
    appends = writer.addPartition(); // It is the new partition's turn.
    written.add(new ArrayList<>());
  }

  @Override
  public void compact() throws IOException {
    lastWrite.clear();
    for (int partition = 0; partition < written.size(); partition++) {
      writer.compact(partition);
    }
  }

  /** A log can drop only the head of a partition. */
  @Override
  public void expire(List<Long> ids) throws IOException {
    lastWrite.clear();
    Set<Long> expired = new HashSet<>(ids);
    for (int partition = 0; partition < written.size(); partition++) {
      writer.expire(
          partition, written.get(partition).stream().takeWhile(expired::contains).count());
    }
  }

  @Override
  public Optional<String> olderSpelling(String offsetJson) throws IOException {
    List<String> positions = new ArrayList<>();
    JSON.readTree(offsetJson).required("positions").forEach(node -> positions.add(node.asText()));
    return Optional.of("{\"version\":1,\"positions\":\"" + String.join(",", positions) + "\"}");
  }

  @Override
  public void beginOutage() {
    outages++;
    meter.stage((appends + outages) % 2 == 0 ? Outage.HALFWAY_THROUGH_A_FILE : Outage.EVERY_CALL);
  }

  @Override
  public void endOutage() {
    meter.stage(Outage.NONE);
  }

  /** Listings lack the files of the last write. */
  @Override
  public void beginStaleReads() throws IOException {
    List<Path> newest = new ArrayList<>();
    for (Map.Entry<Integer, Long> write : lastWrite.entrySet()) {
      Path folder = new Path(root, "partition-" + write.getKey());
      for (FileStatus file : folder.getFileSystem(HADOOP).listStatus(folder)) {
        String from = file.getPath().getName().replaceFirst("-.*", "");
        if (from.matches("\\d+") && Long.parseLong(from) >= write.getValue()) {
          newest.add(file.getPath());
        }
      }
    }
    meter.hide(newest);
  }

  @Override
  public void endStaleReads() {
    meter.hide(List.of());
  }

  @Override
  public long openResources() {
    return meter.openFiles();
  }

  @Override
  public boolean startsAtLatest() {
    return startsAtLatest;
  }

  @Override
  public void close() {
    meter.close();
  }
}
