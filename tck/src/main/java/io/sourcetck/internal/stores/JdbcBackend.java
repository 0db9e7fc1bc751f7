package io.sourcetck.internal.stores;

import static java.util.stream.Collectors.joining;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** A table that is made and changed through the user's JDBC driver. */
final class JdbcBackend extends SqlBackend {
  private static final Pattern SERVER =
      Pattern.compile("(?<=[/@])([\\w.-]+):(\\d{1,5})(?=[/;?:]|$)");
  private static final String CONNECTING = "connect(%s, %s)";
  private static final int ROWS_A_STATEMENT = 500;

  private final Set<Connection> writers = ConcurrentHashMap.newKeySet();
  private final String url;
  private final Connection db;
  private final JdbcTypes types;
  private final String name;
  private final String quote;

  JdbcBackend(Place place, Records records) throws SQLException {
    super(place, records);
    this.url = place.blanks().fill("{url}");
    this.db = connect();
    this.types = JdbcTypes.of(db);
    DatabaseMetaData about = db.getMetaData();
    this.quote = about.getIdentifierQuoteString().strip();
    // In the database's own letter case, the name is right whether or not a connector quotes it.
    this.name =
        about.storesLowerCaseIdentifiers()
            ? place.name().toLowerCase(Locale.ROOT)
            : about.storesUpperCaseIdentifiers()
                ? place.name().toUpperCase(Locale.ROOT)
                : place.name();
  }

  /** DriverManager would not see a driver that spark-submit has added. */
  private Connection connect() {
    Properties properties = new Properties();
    properties.putAll(place.filled(Part.WRITE_OPTION));
    try {
      for (Driver driver : ServiceLoader.load(Driver.class)) {
        if (driver.acceptsURL(url)) {
          return driver.connect(url, properties);
        }
      }
    } catch (SQLException e) {
      throw RunProblem.setup("The jdbc store cannot connect to its database: " + e.getMessage());
    }
    throw RunProblem.setup(
        "No JDBC driver on the class path takes a URL that begins with %s. Add yours with --jars or --packages."
            .formatted(url.replaceFirst("(?s)^([^:]*:?[^:/]*).*", "$1")));
  }

  /** A name in the URL keeps its spelling, since the URL came first. */
  @Override
  Blanks blanks() {
    Blanks blanks = place.blanks().with("name", name);
    return blanks.with("table", blanks.fill(spec.table())).with("url", this::throughTheRelay);
  }

  private String throughTheRelay() {
    return SERVER
        .matcher(url)
        .replaceFirst(
            server -> {
              InetSocketAddress relay =
                  place
                      .context()
                      .relayTo(
                          new InetSocketAddress(
                              server.group(1), Integer.parseInt(server.group(2))));
              return relay.getHostString() + ":" + relay.getPort();
            });
  }

  @Override
  void create() throws Exception {
    program.step(
        "db = " + CONNECTING + ";", Map.entry("url", url), place.filled(Part.WRITE_OPTION));
    createBy("CREATE TABLE {table} ({columns})", inStatements());
  }

  @Override
  String declaration(Column column) {
    return super.declaration(column)
        + (column.role() == Column.Role.ID && isTheKitsTable() ? " PRIMARY KEY" : "");
  }

  private boolean isTheKitsTable() {
    return spec.one(Part.SCHEMA).isEmpty() && spec.statement("create").isEmpty();
  }

  @Override
  void append(List<Long> ids) throws SQLException {
    db.setAutoCommit(false);
    try {
      insert(db, "db", ids);
      db.commit();
      program.step("db.commit();");
    } catch (SQLException e) {
      db.rollback();
      throw e;
    } finally {
      db.setAutoCommit(true);
    }
  }

  private void insert(Connection writer, String inAProgram, List<Long> ids) throws SQLException {
    int width = records.columns().size();
    String sql =
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(
                inStatements().fill("{table}"),
                columnNames(),
                String.join(", ", Collections.nCopies(width, "?")));
    List<Row> rows = records.add(ids);
    program.step(
        "insert(" + inAProgram + ", %s,\n    frameOf(%s));",
        sql,
        program.rows(ids, rows, records.schema()));
    try (PreparedStatement insert = writer.prepareStatement(sql)) {
      for (Row row : rows) {
        for (int i = 0; i < width; i++) {
          JdbcTypes.set(insert, i + 1, row.get(i));
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private String columnNames() {
    return records.columns().stream().map(column -> quoted(column.name())).collect(joining(", "));
  }

  private Transactions.Transaction begin(List<Long> ids) throws SQLException {
    Connection writer = connect();
    writers.add(writer);
    writer.setAutoCommit(false);
    String variable = "transaction" + ids.get(0);
    program.step(
        "var " + variable + " = " + CONNECTING + ";",
        Map.entry("url", url),
        place.filled(Part.WRITE_OPTION));
    insert(writer, variable, ids);
    return Offers.transaction(
        commits -> {
          end(writer, commits);
          program.step(variable + (commits ? ".commit();" : ".rollback();"));
        });
  }

  private void end(Connection writer, boolean commit) throws SQLException {
    writers.remove(writer);
    try (writer) {
      if (commit) {
        writer.commit();
      } else {
        writer.rollback();
      }
    }
  }

  private Set<Long> expire(Set<Long> ids) throws Exception {
    List<String> all = ids.stream().sorted().map(this::literalOfId).toList();
    for (int from = 0; from < all.size(); from += ROWS_A_STATEMENT) {
      String some =
          String.join(", ", all.subList(from, Math.min(all.size(), from + ROWS_A_STATEMENT)));
      execute(
          "expire",
          "DELETE FROM {table} WHERE {match}",
          inStatements().with("match", quoted(idColumn()) + " IN (" + some + ")"));
    }
    return ids;
  }

  @Override
  List<Row> readBack() throws SQLException {
    List<Column> columns = records.columns();
    List<Row> rows = new ArrayList<>();
    try (Statement query = db.createStatement();
        ResultSet result =
            query.executeQuery(
                "SELECT " + columnNames() + " FROM " + inStatements().fill("{table}"))) {
      while (result.next()) {
        @Nullable Object[] values = new @Nullable Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
          values[i] = JdbcTypes.get(result, i + 1, columns.get(i).type());
        }
        rows.add(RowFactory.create(values));
      }
    }
    return rows;
  }

  /** An open write would keep the table from being dropped. */
  @Override
  boolean remove() throws Exception {
    try (db) {
      for (Connection writer : writers) {
        end(writer, false);
      }
      drop();
    }
    return true;
  }

  @Override
  String dropByDefault() {
    return "DROP TABLE {table}";
  }

  @Override
  String runInAProgram() {
    return "execute(%s)";
  }

  @Override
  void offer(Offers offers, Findings findings) {
    super.offer(offers, findings);
    if (SERVER.matcher(url).find()) {
      offers.share();
    }
    offers.add(Transactions.class, this::begin);
    // An update gives the kit's own table a higher id. Only the user knows what it does to theirs.
    boolean promised = spec.delivery().isPresent() || isTheKitsTable();
    offers.addIf(
        promised && findings.updates(),
        Changes.class,
        changes(Changes.Delivery.LATEST_STATE),
        promised
            ? "The table refused an UPDATE or a DELETE."
            : "Say what the stream promises of a change, with --delivery or withDelivery.");
    // No query can tell that a row has been deleted, and to a feed of changes that is no expiry.
    offers.addIf(
        spec.delivery().orElse(null) != Changes.Delivery.EVERY_CHANGE
            || spec.statement("expire").isPresent(),
        Retention.class,
        Offers.retention(spec.flag(Part.TOLERATED_LOSS).orElse(true), this::expire),
        "Give the store an expire statement that removes changes from the feed.");
    offers.lacks.put(Partitions.class, "The jdbc store has no partitions.");
  }

  @Override
  void run(String sql) throws SQLException {
    try (Statement statement = db.createStatement()) {
      statement.execute(sql);
    }
  }

  /** A plain name stays bare, and so takes the database's own letter case. */
  @Override
  String quoted(String column) {
    return column.matches("[A-Za-z]\\w*")
        ? column
        : quote + column.replace(quote, quote + quote) + quote;
  }

  @Override
  String escaped(String text) {
    return text.replace("'", "''");
  }

  @Override
  String typeOf(Column column) {
    return types.nameOf(column.type());
  }

  @Override
  List<String> waysToWiden() {
    return List.of(
        "ALTER COLUMN {old} SET DATA TYPE BIGINT",
        "MODIFY {old} BIGINT",
        "ALTER COLUMN {old} BIGINT");
  }
}
