package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Changes;
import io.sourcetck.junit.SourceConformanceTest;
import io.sourcetck.store.ReadyStore;
import java.util.Map;

class MendedTest extends SourceConformanceTest {
  private static final ReadyStore ORDERS =
      ReadyStore.jdbc(OrdersTable.URL, MendedVersion.class.getName())
          .withOption("url", "{url}")
          .withOption("table", "{name}")
          .withSchema(
              "number BIGINT, customer STRING, coupon INT, amount DECIMAL(24, 4) NOT NULL, placed TIMESTAMP NOT NULL")
          .withStatement(
              "create",
              "CREATE TABLE {table} (id bigserial PRIMARY KEY, created timestamptz NOT NULL DEFAULT clock_timestamp(), {columns})")
          // An update draws a new id and a new time, or no cursor could see it.
          .withStatement(
              "update",
              "UPDATE {table} SET id = DEFAULT, created = DEFAULT, {assignments} WHERE {match}")
          .withDelivery(Changes.Delivery.LATEST_STATE);

  @Override
  public Settings settings() {
    return Settings.defaults()
        .withName("postgres")
        .withOptionSet("id", Map.of("cursor", "ID"))
        .withOptionSet("time", Map.of("cursor", "TIME"));
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return ORDERS.newFixture(context);
  }
}
