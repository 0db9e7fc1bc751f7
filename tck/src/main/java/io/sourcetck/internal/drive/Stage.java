package io.sourcetck.internal.drive;

import io.sourcetck.SourceSubject;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.guard.FixtureCalls;
import io.sourcetck.internal.guard.RunProblem;
import io.sourcetck.internal.guard.SourceCalls;
import io.sourcetck.internal.guard.Stopwatch;
import io.sourcetck.internal.guard.Stopwatch.Account;
import io.sourcetck.internal.history.History;
import io.sourcetck.internal.node.OtherNode;
import io.sourcetck.internal.spark.QueryThread;
import io.sourcetck.internal.spark.SparkHost;
import io.sourcetck.internal.trace.EngineModel;
import io.sourcetck.internal.trace.EngineModel.Legality;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What the histories of one run share: the session, the folders, and what is known of the subject.
 */
public final class Stage implements AutoCloseable {
  final SourceSubject subject;
  final Target target;
  final Config config;
  final SparkSession spark;
  final QueryThread queryThread;
  final Stopwatch stopwatch;
  final FixtureCalls fixtureCalls;
  final Patience patience;
  final Discoveries discoveries;

  private final Path root;
  private @Nullable OtherNode otherNode;
  private int plays;

  /** Starts Spark if need be. */
  public Stage(Target target, Discoveries discoveries, Stopwatch stopwatch, boolean anotherNode) {
    this.subject = target.subject();
    this.target = target;
    this.config = target.config();
    this.discoveries = discoveries;
    this.stopwatch = stopwatch;
    this.patience = new Patience(config.get(Config.VISIBILITY_DEADLINE), stopwatch);
    Map<String, String> sparkConf = config.get(Config.SPARK_CONF);
    this.spark = stopwatch.charge(Account.SOURCE, () -> SparkHost.newSession(sparkConf));
    this.queryThread = stopwatch.charge(Account.SOURCE, () -> new QueryThread(spark));
    this.root = createRoot(config, spark);
    this.fixtureCalls = new FixtureCalls(config.get(Config.CALL_DEADLINE), stopwatch);
    fixtureCalls.run("thread", () -> SparkSession.setActiveSession(spark));

    discoveries.sawSettings(config, anotherNode);
  }

  private static Path createRoot(Config config, SparkSession spark) {
    Optional<Path> chosen = config.get(Config.WORK_DIRECTORY);
    if (chosen.isEmpty() && !spark.sparkContext().master().startsWith("local")) {
      throw RunProblem.setup(
          "On a cluster the kit needs a folder that every node mounts at the same path: give it"
              + " with --work-dir or Settings.withWorkDirectory.");
    }
    Path parent = chosen.orElse(Path.of(System.getProperty("java.io.tmpdir"))).toAbsolutePath();
    try {
      return Files.createTempDirectory(Files.createDirectories(parent), "source-tck-");
    } catch (IOException e) {
      throw RunProblem.setup("Cannot make a work folder in " + parent + ": " + e);
    }
  }

  /** Plays a history on a fresh store, in a folder with a space in its name. */
  public Trace play(History history, Patience.Mode mode) {
    return play(history, mode, " ");
  }

  /** Plays it in a folder whose name needs no escaping, to tell if the space is the cause. */
  public Trace playInPlainFolder(History history) {
    return play(history, Patience.Mode.BRIEF, "-");
  }

  private Trace play(History history, Patience.Mode mode, String separator) {
    patience.setMode(mode);
    Path folder = root.resolve("history" + separator + ++plays);
    try (Player player =
        history.realQuery() ? new QueryPlayer(this, folder) : new DirectPlayer(this, folder, 1)) {
      player.play(history.steps());
      player.finish();
      return requireLegal(player.trace(history));
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  /** A source must never be blamed for a call that the kit had no right to make. */
  private static Trace requireLegal(Trace trace) {
    if (EngineModel.of(trace.all(Event.class).toList()) == Legality.ILLEGAL) {
      throw RunProblem.kit(new IllegalStateException("An illegal call in " + trace.history()));
    }
    return trace;
  }

  /** Whether every wait so far has ended at the first try, so that waiting longer is pointless. */
  public boolean storeIsPrompt() {
    return patience.neverWaited();
  }

  /** The second JVM, which the first call starts and does not wait for. */
  public OtherNode otherNode() {
    if (otherNode == null) {
      otherNode =
          new OtherNode(root, config.get(Config.SPARK_CONF), config.get(Config.CALL_DEADLINE));
    }
    return otherNode;
  }

  SourceCalls newSourceCalls() {
    return new SourceCalls(config.get(Config.CALL_DEADLINE), stopwatch);
  }

  @Override
  public void close() {
    if (otherNode != null) {
      otherNode.close();
    }
    fixtureCalls.close();
    FileUtils.deleteQuietly(root.toFile());
  }
}
