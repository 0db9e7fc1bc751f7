package example;

import java.net.URI;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.SparkSession;

/**
 * The local disk under a scheme that only a session's settings define, as its credentials might.
 */
public final class SessionFileSystem extends RawLocalFileSystem {
  static void defineIn(SparkSession spark) {
    spark.conf().set("fs.session.impl", SessionFileSystem.class.getName());
    spark.conf().set("fs.session.impl.disable.cache", true);
  }

  @Override
  public URI getUri() {
    return URI.create("session:///");
  }
}
