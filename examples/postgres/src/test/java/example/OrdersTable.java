package example;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A table for the plain query, on the server that {@code with-server} has started. It knows nothing
 * of the kit.
 */
final class OrdersTable implements AutoCloseable {
  static final String URL =
      requireNonNull(System.getenv("EXAMPLE_POSTGRES_URL"), "Run: ./with-server mvn test");
  private static final String CUSTOMER = "Zoë ";
  private static final BigDecimal AMOUNT = new BigDecimal("12345678901234567.8901");
  private static final Instant PLACED = Instant.parse("2024-03-10T02:30:00.123456Z");

  private final String name = "orders_" + UUID.randomUUID().toString().replace("-", "");
  private final Connection db = DriverManager.getConnection(URL);

  OrdersTable() throws SQLException {
    db.createStatement()
        .execute(
            """
            CREATE TABLE %s (
              id bigserial PRIMARY KEY,
              created timestamptz NOT NULL DEFAULT clock_timestamp(),
              number bigint, customer text, coupon int, amount numeric(24, 4), placed timestamptz)
            """
                .formatted(name));
  }

  Dataset<Row> stream(SparkSession spark, Class<?> version, Enum<?> cursor) {
    return spark
        .readStream()
        .format(version.getName())
        .options(Map.of("url", URL, "table", name, "cursor", cursor.name()))
        .load();
  }

  /** Only the orders with an even number have a coupon. */
  void insert(Connection writer, List<Long> numbers) throws SQLException {
    String insert =
        """
        INSERT INTO %s (number, customer, coupon, amount, placed)
        SELECT n, ? || n, CASE WHEN mod(n, 2) = 0 THEN 5 END, ? + n, ? FROM unnest(?) AS n
        """;
    try (PreparedStatement statement = writer.prepareStatement(insert.formatted(name))) {
      statement.setString(1, CUSTOMER);
      statement.setBigDecimal(2, AMOUNT);
      statement.setObject(3, PLACED.atOffset(ZoneOffset.UTC));
      statement.setArray(4, writer.createArrayOf("bigint", numbers.toArray()));
      statement.execute();
    }
  }

  @Override
  public void close() throws SQLException {
    try (db) {
      db.createStatement().execute("DROP TABLE " + name);
    }
  }
}
