package io.sourcetck.internal.stores;

import static java.util.stream.Collectors.joining;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table of the stream's format, made and changed through Spark SQL. */
final class TableBackend extends SqlBackend {
  private static final String TIME_IN_SQL = "yyyy-MM-dd HH:mm:ss.SSS";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern(TIME_IN_SQL, Locale.ROOT);

  /** A format stamps its commits in milliseconds, and a cut must fit between two. */
  private static final long MILLIS_BESIDE_A_CUT = 3;

  private final List<Write> writes = new ArrayList<>();

  TableBackend(Place place, Records records) {
    super(place, records);
  }

  /**
   * A table that the user has not named lies in the fixture's folder, where the kit can make
   * trouble.
   */
  private boolean liesInTheFolder() {
    return spec.one(Part.TABLE).isEmpty() && spec.statement("create").isEmpty();
  }

  private boolean hasOwnOptions() {
    return spec.all(Part.OPTION).values().stream().anyMatch(spec::isOwn);
  }

  @Override
  void create() throws Exception {
    String properties =
        place.filled(Part.WRITE_OPTION).entrySet().stream()
            .map(each -> "'" + escaped(each.getKey()) + "' = '" + escaped(each.getValue()) + "'")
            .collect(joining(", "));
    createBy(
        "CREATE TABLE {table} ({columns}) USING {format}"
            + (records.find(Column.Role.PARTITION).isPresent() ? " PARTITIONED BY (part)" : "")
            + (liesInTheFolder() ? " LOCATION '{dir}'" : "")
            + (properties.isEmpty() ? "" : " TBLPROPERTIES ({properties})"),
        inStatements().with("format", quoted(spec.format())).with("properties", properties));
  }

  @Override
  Dataset<Row> stream(SparkSession spark, boolean withSchema) {
    if (hasOwnOptions()) {
      return super.stream(spark, withSchema);
    }
    if (liesInTheFolder()) {
      String folder = place.directory().toString();
      tellOfTheStream(withSchema, ".format(%s).load(%s)", spec.format(), folder);
      return reader(spark, withSchema).format(spec.format()).load(folder);
    }
    tellOfTheStream(false, ".table(%s)", table());
    return reader(spark, false).table(table());
  }

  private String table() {
    return blanks().fill("{table}");
  }

  /**
   * By position, in the table's order, which may differ from ours. A further column is null if the
   * user's statement has made it, and otherwise is one that the format fills by itself.
   */
  @Override
  void append(List<Long> ids) throws InterruptedException {
    List<String> own = List.of(records.schema().fieldNames());
    List<String> columns =
        Stream.of(place.spark().table(table()).columns())
            .map(name -> own.stream().anyMatch(name::equalsIgnoreCase) ? quoted(name) : "NULL")
            .filter(column -> !column.equals("NULL") || spec.statement("create").isPresent())
            .toList();
    List<Row> rows = records.add(ids);
    frameOf(rows)
        .selectExpr(columns.toArray(String[]::new))
        .write()
        .mode("append")
        .insertInto(table());
    boolean isInOrder = columns.equals(own.stream().map(this::quoted).toList());
    program.step(
        "frameOf(%1$s)\n    "
            + (isInOrder ? "" : ".selectExpr(%3$s.split(\"\\n\"))")
            + ".write().mode(\"append\").insertInto(%2$s);",
        program.rows(ids, rows, records.schema()),
        table(),
        isInOrder ? "" : String.join("\n", columns));
    wrote(ids);
  }

  @Override
  void update(long id, long newId) throws Exception {
    super.update(id, newId);
    wrote(List.of(newId));
  }

  @Override
  void delete(long id) throws Exception {
    super.delete(id);
    wrote(List.of());
  }

  /** A compaction or an operation may commit too. */
  @Override
  void execute(String statement) throws Exception {
    super.execute(statement);
    wrote(List.of());
  }

  private void wrote(List<Long> ids) throws InterruptedException {
    Thread.sleep(MILLIS_BESIDE_A_CUT);
    writes.add(new Write(ids, Instant.now()));
    if (spec.statement("expire").isPresent()) {
      program.step(
          "Object afterWrite%s = spark.sql(\"SELECT date_format(now(), '"
              + TIME_IN_SQL
              + "')\").head().get(0);",
          writes.size());
    }
    Thread.sleep(MILLIS_BESIDE_A_CUT);
  }

  /**
   * History goes from its oldest end. The newest write of records always stays, and a commit
   * without records goes only with a later one, since it may be unread.
   */
  private List<Long> expire(Set<Long> ids) throws Exception {
    List<Write> withRecords = writes.stream().filter(write -> !write.ids().isEmpty()).toList();
    List<Write> old =
        withRecords.stream()
            .limit(Math.max(0, withRecords.size() - 1))
            .takeWhile(write -> ids.containsAll(write.ids()))
            .toList();
    if (!old.isEmpty()) {
      ZoneId zone =
          ZoneId.of(place.spark().conf().get("spark.sql.session.timeZone"), ZoneId.SHORT_IDS);
      int last = writes.indexOf(old.get(old.size() - 1));
      Instant cut = writes.get(last).ended();
      Blanks blanks = inStatements().with("keep", "" + (writes.size() - last - 1));
      String statement = spec.statement("expire").orElseThrow();
      run(blanks.with("before", TIME.format(cut.atZone(zone))).fill(statement));
      tellOf(blanks.with("before", "{afterWrite" + (last + 1) + "}").fill(statement));
    }
    return old.stream().flatMap(write -> write.ids().stream()).toList();
  }

  @Override
  List<Row> readBack() {
    return ownColumnsOf(place.spark().table(table())).collectAsList();
  }

  @Override
  String dropByDefault() {
    boolean goesWithTheFolder =
        liesInTheFolder()
            || spec.all(Part.SESSION_SETTING).values().stream()
                .anyMatch(value -> value.contains("{dir}"));
    return goesWithTheFolder ? "DROP TABLE {table}" : "DROP TABLE {table} PURGE";
  }

  @Override
  boolean remove() throws Exception {
    drop();
    return true;
  }

  @Override
  String runInAProgram() {
    return "spark.sql(%s)";
  }

  @Override
  void offer(Offers offers, Findings findings) {
    super.offer(offers, findings);
    if (liesInTheFolder() && !hasOwnOptions()) {
      offers.share();
    }
    offers.addIf(
        findings.updates(),
        Changes.class,
        changes(Changes.Delivery.APPENDS_ONLY),
        "The table refused an UPDATE or a DELETE.");
    offers.addIf(
        records.find(Column.Role.PARTITION).isPresent() && spec.statement("create").isEmpty(),
        Partitions.class,
        records::addPartition,
        "Only a table with the kit's own columns and statement has partitions, if its format allows.");
    offers.addIf(
        spec.statement("expire").isPresent(),
        Retention.class,
        Offers.retention(spec.flag(Part.TOLERATED_LOSS).orElse(false), this::expire),
        "Give the store its expire statement.");
    offers.lacks.put(Transactions.class, "Spark SQL cannot leave a write open.");
  }

  @Override
  void run(String sql) {
    place.spark().sql(sql);
  }

  @Override
  String quoted(String column) {
    return backticked(column);
  }

  @Override
  String escaped(String text) {
    return text.replace("\\", "\\\\").replace("'", "\\'");
  }

  @Override
  String typeOf(Column column) {
    return column.type().sql();
  }

  @Override
  List<String> waysToWiden() {
    return List.of("ALTER COLUMN {old} TYPE BIGINT");
  }

  private record Write(List<Long> ids, Instant ended) {}
}
