package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.SourceFixture;
import io.sourcetck.junit.SourceConformanceTest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

class EventSourceTest extends SourceConformanceTest {
  @Override
  public SourceFixture newFixture(FixtureContext context) throws SQLException {
    String url = "jdbc:h2:mem:" + UUID.randomUUID();
    Connection db = DriverManager.getConnection(url);
    db.createStatement().execute("CREATE TABLE events (id BIGINT PRIMARY KEY)");
    return new Events(url, db);
  }
}
