package io.sourcetck.internal.stores;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.SchemaChanges;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.stores.StoreSpec.Part;
import io.sourcetck.internal.trace.Transcript;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Appends through Spark's batch writer for the stream's format. */
class WriterBackend extends Backend {
  WriterBackend(Place place, Records records) {
    super(place, records);
  }

  /** A table format must have its schema before a stream can be loaded. */
  @Override
  void create() throws IOException {
    if (place.isOfATrial() && holdsRows()) {
      throw RunProblem.setup(
          "A new store has rows already, so the options lead to real data. Put {name} or {dir} in the option that says where the data lies.");
    }
    write(List.of(), writeOptions());
    if (!remove()) {
      program.tell(
          Transcript.Part.CLOSE, "System.out.println(\"This is left in the store: \" + name);");
    }
  }

  /** Only the format knows which of its options names the place. */
  private boolean holdsRows() {
    try {
      return !place.spark().read().format(spec.format()).options(writeOptions()).load().isEmpty();
    } catch (Exception nothingThere) {
      return false;
    }
  }

  @Override
  void append(List<Long> ids) throws IOException {
    write(ids, writeOptions());
  }

  final void write(List<Long> ids, Map<String, String> options) {
    List<Row> rows = records.add(ids);
    frameOf(rows).write().format(spec.format()).options(options).mode("append").save();
    program.step(
        "frameOf(%s)\n    .write().format(%s).options(%s).mode(\"append\").save();",
        program.rows(ids, rows, records.schema()), spec.format(), options);
  }

  final Map<String, String> writeOptions() {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(place.filled(Part.OPTION));
    options.putAll(place.filled(Part.WRITE_OPTION));
    return options;
  }

  /** A write option can switch off an option that makes sense only in a stream. */
  Map<String, String> optionsToReadBack() {
    return writeOptions();
  }

  @Override
  List<Row> readBack() {
    Supplier<DataFrameReader> reader =
        () -> place.spark().read().format(spec.format()).options(optionsToReadBack());
    Dataset<Row> read;
    try {
      read = reader.get().schema(records.schema()).load();
    } catch (Exception takesNoSchema) {
      read = reader.get().load();
    }
    return ownColumnsOf(read).collectAsList();
  }

  /** The kit deletes the folder. No writer can delete what it has made elsewhere. */
  @Override
  boolean remove() throws IOException {
    return Stream.of(Part.OPTION, Part.WRITE_OPTION)
        .flatMap(part -> spec.all(part).values().stream())
        .noneMatch(value -> value.contains("{name}") && !value.contains("{dir}"));
  }

  @Override
  void offer(Offers offers, Findings findings) {
    offers.addIf(
        !findings.schemaChanges().isEmpty(),
        SchemaChanges.class,
        change -> findings.schemaChanges().contains(change) && alter(change),
        "This format's writer cannot change the columns. The table store can, if the format has tables.");
    offers.lacks.put(
        Changes.class,
        "A batch writer only appends. The table store updates and deletes, if the format has tables.");
  }

  /** The next append simply has other columns. */
  final boolean alter(SchemaChanges.Change change) {
    Optional<Records.Alteration> alteration = records.plan(change);
    alteration.ifPresent(records::apply);
    return alteration.isPresent();
  }
}
