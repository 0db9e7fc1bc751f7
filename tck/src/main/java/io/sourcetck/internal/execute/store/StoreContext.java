package io.sourcetck.internal.execute.store;

import io.sourcetck.FixtureContext;
import io.sourcetck.FixtureContext.SourceFactory;
import io.sourcetck.internal.execute.context.Discoveries;
import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.spark.BareSources;
import io.sourcetck.internal.trace.Transcript;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** What one fixture gets from the kit. Public, since py4j calls it by reflection. */
public final class StoreContext implements FixtureContext {
  /** Short enough for a table of any database, with room for the fixture's own ending. */
  private static final int DIGITS_OF_A_NAME = 16;

  private final RunContext run;
  private final Path directory;
  private final String name;
  private final BareSources bareSources;
  private final Troubles troubles;
  private final Recorder recorder;

  StoreContext(
      RunContext run,
      Path directory,
      BareSources bareSources,
      Troubles troubles,
      Recorder recorder) {
    this.recorder = recorder;
    this.run = run;
    this.directory = directory;
    this.bareSources = bareSources;
    this.troubles = troubles;
    this.name =
        (run.workspace.hasCapitals(directory) ? "TckStore" : "tckstore")
            + UUID.randomUUID().toString().replace("-", "").substring(0, DIGITS_OF_A_NAME);
  }

  @Override
  public Path directory() {
    return directory;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public InetSocketAddress relayTo(InetSocketAddress server) {
    return run.spark.sparkContext().isLocal() ? troubles.relayTo(server) : server;
  }

  @Override
  public SparkSession spark() {
    return run.spark;
  }

  @Override
  public Optional<String> optionSet() {
    return Optional.ofNullable(run.target.optionSet());
  }

  @Override
  public Map<String, String> options() {
    return run.target.options();
  }

  @Override
  public Dataset<Row> streamOf(StructType schema, SourceFactory factory) {
    return bareSources.streamOf(run.spark, schema, factory);
  }

  /** For the kit's own stores. */
  public Discoveries discoveries() {
    return run.discoveries;
  }

  /** For the kit's own stores. */
  public void note(Transcript.Note note) {
    recorder.note(note);
  }
}
