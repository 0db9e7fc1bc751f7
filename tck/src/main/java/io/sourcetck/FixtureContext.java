package io.sourcetck;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.types.StructType;

/** What the kit hands to each new fixture. Only the kit implements this. */
public interface FixtureContext {

  /**
   * An empty folder with a unique name, deleted afterwards. Its path holds a space and a capital
   * letter. The kit makes calls fail that read it through Hadoop, but never those of the fixture.
   */
  Path directory();

  /**
   * A fresh name for a table or topic, of letters and digits. It has capital letters on purpose,
   * and is the same at each call.
   */
  String name();

  /**
   * A loopback address that leads to this server, and whose connections the kit may cut. Give it to
   * the stream, and the store has outages. The relay ends with the fixture. On a cluster, whose
   * executors could not reach it, this returns the server's own address.
   */
  InetSocketAddress relayTo(InetSocketAddress server);

  /** The session of the run. Never stop it. */
  SparkSession spark();

  /** The name of the current option set, or empty where the subject has none. */
  Optional<String> optionSet();

  /** The options of that set. The kit adds them to the fixture's stream by itself. */
  Map<String, String> options();

  /**
   * Wraps a {@code Source} that has no provider, for {@link SourceFixture#readStream} to return.
   *
   * @param schema the schema that the stream declares
   * @param factory called for every start and restart
   */
  Dataset<Row> streamOf(StructType schema, SourceFactory factory);

  /** Makes an instance of a bare source. */
  @FunctionalInterface
  interface SourceFactory {

    /** A new instance that keeps its own state, if any, under the given Hadoop path. */
    Source create(String metadataPath) throws Exception;
  }
}
