package example;

import static java.util.Objects.requireNonNull;

import io.sourcetck.SourceFixture;
import io.sourcetck.ability.ExpectedValues;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/** One Redis stream, read from its first entry. */
record Entries(Jedis redis, String key) implements SourceFixture, ExpectedValues {
  private static final String PORT =
      requireNonNull(System.getenv("EXAMPLE_REDIS_PORT"), "Run this as: ./with-server mvn test");
  static final Map<String, String> SPARK_SETTINGS =
      Map.of("spark.redis.host", "127.0.0.1", "spark.redis.port", PORT);
  private static final String FROM_THE_START =
      "{\"offsets\":{\"%s\":{\"groupName\":\"%s\",\"offset\":\"0-0\"}}}";

  Entries(String key) {
    this(new Jedis("127.0.0.1", Integer.parseInt(PORT)), key);
  }

  @Override
  public Dataset<Row> readStream(SparkSession spark) {
    return readStream(spark, "spark-source");
  }

  Dataset<Row> readStream(SparkSession spark, String group) {
    return spark
        .readStream()
        .format("redis")
        .option("stream.keys", key)
        .option("stream.group.name", group)
        .option("stream.offsets", FROM_THE_START.formatted(key, group))
        .option("stream.read.block", 10)
        .schema("id BIGINT, body STRING")
        .load();
  }

  @Override
  public void append(List<Long> ids) {
    for (long id : ids) {
      redis.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("id", "" + id, "body", "Zoë " + id));
    }
  }

  @Override
  public long idOf(Row row) {
    return row.getLong(0);
  }

  @Override
  public Map<String, Object> valuesOf(long id) {
    return Map.of("body", "Zoë " + id);
  }

  @Override
  public void close() {
    try (redis) {
      redis.del(key);
    }
  }
}
