package io.sourcetck.store;

import static io.sourcetck.assertj.ReportAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.Scenario;
import io.sourcetck.SourceTck;
import io.sourcetck.ability.Compaction;
import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.Transactions;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Report;
import io.sourcetck.report.Status;
import io.sourcetck.testing.ListFixture;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadyStoreTest {
  private static final String VALUES = "values-match-the-store";

  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();

  @TempDir Path folder;

  @Test
  void jdbcStoreFindsTheLateCommitAndDropsItsTables() throws SQLException {
    try (Connection db = DriverManager.getConnection(url)) {
      Report report =
          verify(
              onH2(),
              "a-transaction-that-is-overtaken",
              "updates-around-a-replay",
              "add-column-while-the-query-runs");

      assertThat(report).failsOnly("transactions-are-exact");
      assertThat(List.of(VALUES, "changes-are-exact", "schema-changes-are-safe"))
          .map(rule -> report.result(rule).status())
          .isSubsetOf(Status.PASSED, Status.NOTED);
      assertThat(report.result(VALUES).message())
          .contains("tags MAP<STRING, BIGINT>", "moment TIMESTAMP")
          .doesNotContain("price");
      assertThat(tablesIn(db)).isEmpty();
    }
  }

  @Test
  void tableThatIsThereAlreadyIsLeftAlone() throws SQLException {
    try (Connection db = DriverManager.getConnection(url)) {
      db.createStatement().execute("CREATE TABLE orders (id BIGINT)");

      Report report =
          verify(
              onH2().withStatement("create", "CREATE TABLE orders ({columns}) -- {table}"),
              "commits");

      assertThat(report.problem().message()).contains("could not be made", "already exists");
      assertThat(tablesIn(db)).containsExactly("ORDERS");
    }
  }

  @Test
  void valuesThatAFormatCannotHoldAreNamedAndItsFolderIsRemoved() throws IOException {
    Path data = Files.createDirectory(folder.resolve("it's data"));
    ReadyStore csv =
        ReadyStore.writer("csv")
            .withOption("path", data + "/{name}/in")
            .withSchema("body STRING, n INT, tags ARRAY<INT>, label STRING")
            .withId("n");

    Report report = verify(csv, "a-transaction-that-is-overtaken");

    assertThat(report.rules()).noneMatch(rule -> rule.status() == Status.FAILED);
    assertThat(report.result("transactions-are-exact").status()).isEqualTo(Status.PASSED);
    assertThat(report.result(VALUES).message())
        .contains("tags ARRAY<INT>", "body with", "empty text");
    assertThat(data).isEmptyDirectory();
  }

  @Tag("slow")
  @Test
  void tableStoreSaysWhyItLacksAnAbility() {
    Report report =
        verify(
            ReadyStore.table("parquet")
                .withSchema("id STRING, flag BOOLEAN")
                .withId("cast(id AS INT) + 0"),
            "commits");

    assertThat(report.result("commit-bounds").status()).isEqualTo(Status.PASSED);
    assertThat(report.result("changes-are-exact").message())
        .isEqualTo("The table refused an UPDATE or a DELETE.");
  }

  @Test
  void abilitiesCanBeAddedReplacedAndTakenAway() {
    ReadyStore store =
        onH2()
            .with(
                ExpectedValues.class,
                fixture ->
                    id ->
                        Map.of(
                            "NOTE",
                            fixture.own(ExpectedValues.class).valuesOf(id).get("NOTE") + "?"))
            .with(Compaction.class, fixture -> () -> fixture.execute("ANALYZE TABLE {table}"))
            .without(Transactions.class);

    assertThatThrownBy(() -> Scenario.named("values").append(1).compact().batch().play(store))
        .hasMessageContaining("note1?");
    assertThatThrownBy(() -> Scenario.named("open").beginTransaction(1).batch().play(store))
        .hasMessageContaining("needs transactions");
    assertThatThrownBy(() -> store.without(Runnable.class))
        .hasMessageContaining("io.sourcetck.ability");
  }

  @Test
  void serverOrDriverThatIsMissingGivesOneMessageWithoutTheSecret() throws IOException {
    int closed;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closed = socket.getLocalPort();
    }
    Map<ReadyStore, String> messages =
        Map.of(
            jdbc("jdbc:h2:tcp://127.0.0.1:" + closed + "/db;PASSWORD=open-sesame"),
                "cannot connect",
            jdbc("jdbc:nosuch://127.0.0.1/db?password=open-sesame"),
                "No JDBC driver on the class path takes a URL that begins with jdbc:nosuch.",
            ReadyStore.writer("nosuch").withOption("path", "{dir}"), "does not know the format");

    messages.forEach(
        (store, message) -> {
          Report report = verify(store, "commits");
          assertThat(report.problem().party()).isEqualTo(Problem.Party.SETUP);
          assertThat(report.problem().message()).contains(message);
          assertThat(report.toString()).doesNotContain("open-sesame");
        });
  }

  @Test
  void whatCouldAimAtRealDataIsRefused() {
    ReadyStore own = ReadyStore.writer("parquet").withOption("path", "{dir}");
    List<ReadyStore> unsafe =
        List.of(
            ReadyStore.writer("parquet"),
            ReadyStore.writer("parquet")
                .withOption("path", "/data")
                .withOption("comment", "{name}"),
            own.withWriteOption("PATH", "/data"),
            ReadyStore.writer("x")
                .withOption("collection", "{name}")
                .withWriteOption("collection", "orders"),
            ReadyStore.table("delta").withTable("orders"),
            ReadyStore.table("delta").withStatement("compact", "OPTIMIZE orders"),
            onH2().withTable("orders"),
            onH2()
                .withStatement("create", "CREATE OR\nREPLACE TABLE orders ({columns}) -- {table}"),
            onH2().withStatement("create", "create table if not exists {table} ({columns})"),
            ReadyStore.kafka("127.0.0.1:1", "kafka").withOption("subscribe", "orders"));

    own.validate();
    unsafe.forEach(store -> assertThatThrownBy(store::validate).hasMessageContaining("real data"));
    assertThatThrownBy(own.withOption("path", "{dir}/../..")::validate)
        .hasMessageContaining("leads out");
    assertThat(
            verify(own.withOption("path", folder.resolve("real").toString()), "commits")
                .problem()
                .message())
        .contains("real data");
    assertThat(folder.resolve("real")).doesNotExist();
  }

  @Test
  void writerThatLeadsToRowsWritesNothing() throws SQLException {
    try (Connection db = DriverManager.getConnection(url)) {
      db.createStatement().execute("CREATE TABLE orders AS SELECT 7 AS id");
      ReadyStore orders =
          ReadyStore.writer("jdbc")
              .withSchema("id INT")
              .withOption("url", url)
              .withOption("dbtable", "orders")
              .withOption("comment", "{name}");

      assertThat(verify(orders, "commits").problem().message()).contains("real data");
      ResultSet rows = db.createStatement().executeQuery("SELECT SUM(id) FROM orders");
      assertThat(rows.next() ? rows.getInt(1) : 0).isEqualTo(7);
    }
  }

  @Test
  void storeIsRemovedEvenIfTheUsersRemovalThrows() throws SQLException {
    try (Connection db = DriverManager.getConnection(url)) {
      Scenario.named("plain")
          .append(1)
          .batch()
          .play(onH2().withRemoval(store -> store.execute("no SQL")));

      assertThat(tablesIn(db)).isEmpty();
    }
  }

  @Test
  void storeThatTakesNoSpaceInItsPathIsJudgedInPlainFolders() {
    String refusal = "SET @fits = 1 / (1 - SIGN(LOCATE(' ', '{dir}')));";

    Report report =
        verify(
            onH2().withStatement("create", refusal + "CREATE TABLE {table} ({columns})"),
            "commits");

    assertThat(report.result("commit-bounds").status()).isEqualTo(Status.PASSED);
    assertThat(report.result("offset-covers-available").message())
        .contains("No path with a space was tried");
  }

  private ReadyStore onH2() {
    return jdbc(url);
  }

  private static ReadyStore jdbc(String address) {
    return ReadyStore.jdbc(address, IdCursor.class.getName())
        .withOption("url", "{url}")
        .withOption("table", "{table}");
  }

  private Report verify(ReadyStore store, String scenario, String... more) {
    return SourceTck.verify(
        store, ListFixture.brisk(folder.resolve("reports")).withOnly(scenario, more));
  }

  private static List<String> tablesIn(Connection db) throws SQLException {
    List<String> names = new ArrayList<>();
    for (ResultSet tables = db.getMetaData().getTables(null, "PUBLIC", null, null);
        tables.next(); ) {
      names.add(tables.getString("TABLE_NAME"));
    }
    return names;
  }
}
