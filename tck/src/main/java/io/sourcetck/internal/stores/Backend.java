package io.sourcetck.internal.stores;

import io.sourcetck.internal.execute.guard.FixtureCalls;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One store of some kind: how it is made, fed, read and removed, and what else it can do. */
abstract class Backend {
  final Place place;
  final StoreSpec spec;
  final Records records;
  final Program program;

  Backend(Place place, Records records) {
    this.place = place;
    this.spec = place.spec();
    this.records = records;
    this.program = new Program(place.notes());
  }

  /** Makes the empty store. What it has made by the time that it fails, {@link #remove} removes. */
  abstract void create() throws Exception;

  abstract void append(List<Long> ids) throws Exception;

  /** The records' columns, in their order, as a reader other than the stream finds them. */
  abstract List<Row> readBack() throws Exception;

  /** Returns false if something stays that the store has no way to remove. */
  abstract boolean remove() throws Exception;

  abstract void offer(Offers offers, Findings findings);

  /** What is left behind if {@link #remove} fails. */
  String describe() {
    return place.name();
  }

  /** For the stream's options. */
  Blanks blanks() {
    return place.blanks();
  }

  Dataset<Row> stream(SparkSession spark, boolean withSchema) {
    tellOfTheStream(withSchema, ".format(%s).load()", spec.format());
    return reader(spark, withSchema).format(spec.format()).load();
  }

  /** A program has its own times, and reaches the store without the kit's relay. */
  final void tellOfTheStream(boolean withSchema, String loading, Object... values) {
    Blanks unfilled =
        blanks()
            .with("url", place.blanks().fill("{url}"))
            .with("now", "{now}")
            .with("created", "{created}");
    program.stream(
        unfilled.fill(spec.all(Part.OPTION)),
        withSchema ? records.schema() : null,
        loading,
        values);
  }

  DataStreamReader reader(SparkSession spark, boolean withSchema) {
    DataStreamReader reader = spark.readStream().options(blanks().fill(spec.all(Part.OPTION)));
    return withSchema ? reader.schema(records.schema()) : reader;
  }

  void execute(String statement) throws Exception {
    throw new UnsupportedOperationException("No statement can be run on " + spec + ".");
  }

  /** The column of the stream that holds the id, unless the user names another. */
  String idColumn() {
    return records.idColumn().name();
  }

  /** The columns whose values the store knows. */
  StructType knownColumns() {
    return Column.schemaOf(
        records.columns().stream().filter(column -> column.role() != Column.Role.ID).toList());
  }

  /** What a record holds in those columns. */
  Map<String, @Nullable Object> valuesOf(long id) {
    Map<String, @Nullable Object> values = new HashMap<>();
    records.columns().forEach(column -> values.put(column.name(), records.value(column, id)));
    return values;
  }

  /** The blanks of the options that start a stream at this record. */
  Blanks startingAt(long id) {
    return blanks().with("id", "" + id);
  }

  /** One task writes it, so that an append is one file. */
  Dataset<Row> frameOf(List<Row> rows) {
    return place.spark().createDataFrame(rows, records.schema()).coalesce(1);
  }

  Dataset<Row> ownColumnsOf(Dataset<Row> read) {
    return read.selectExpr(
        records.columns().stream().map(column -> backticked(column.name())).toArray(String[]::new));
  }

  static String backticked(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** The record that a row takes back, where the store's own form of a delete holds no id. */
  OptionalLong idOfATombstone(Row row) {
    return OptionalLong.empty();
  }

  /** The same as the branches of a CASE in Spark SQL, which give the negative id as a text. */
  String idOfATombstone() {
    return "";
  }

  static boolean succeeds(FixtureCalls.Work work) {
    try {
      work.run();
      return true;
    } catch (Exception refused) {
      return false;
    }
  }
}
