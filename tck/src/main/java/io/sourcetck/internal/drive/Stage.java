package io.sourcetck.internal.drive;

import io.sourcetck.SourceSubject;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.drive.guard.FixtureCalls;
import io.sourcetck.internal.drive.guard.RunProblem;
import io.sourcetck.internal.drive.guard.SourceCalls;
import io.sourcetck.internal.drive.guard.Stopwatch;
import io.sourcetck.internal.drive.guard.Stopwatch.Account;
import io.sourcetck.internal.drive.spark.QueryThread;
import io.sourcetck.internal.drive.spark.SparkHost;
import io.sourcetck.internal.history.History;
import io.sourcetck.internal.trace.EngineModel;
import io.sourcetck.internal.trace.EngineModel.Legality;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Trace;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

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
  final Workspace workspace;

  /** Starts Spark if need be. */
  public Stage(Target target, Discoveries discoveries, Stopwatch stopwatch, boolean anotherNode) {
    this.subject = target.subject();
    this.target = target;
    this.config = target.config();
    this.discoveries = discoveries;
    this.stopwatch = stopwatch;
    this.patience = new Patience(config.get(Config.VISIBILITY_DEADLINE), stopwatch);
    this.workspace = new Workspace(config);
    try {
      // Spark starts on one core, so the other JVM's is best started beside it. A run that fails
      // fast will hardly get as far as needing it.
      if (anotherNode && !config.get(Config.FAIL_FAST)) {
        workspace.otherNode();
      }
      Map<String, String> sparkConf = config.get(Config.SPARK_CONF);
      this.spark = stopwatch.charge(Account.SOURCE, () -> SparkHost.newSession(sparkConf));
      this.queryThread = stopwatch.charge(Account.SOURCE, () -> new QueryThread(spark));
      workspace.requireReachableFrom(spark);
    } catch (RuntimeException | Error e) {
      workspace.close();
      throw e;
    }
    this.fixtureCalls = new FixtureCalls(config.get(Config.CALL_DEADLINE), stopwatch);
    fixtureCalls.run("thread", () -> SparkSession.setActiveSession(spark));

    discoveries.sawSettings(config, anotherNode);
  }

  /** A stage for another thread, with a session and a clock of its own, and no second JVM. */
  public Stage sibling() {
    return new Stage(target, discoveries.sibling(), new Stopwatch(), false);
  }

  /** Plays a history on a fresh store, in a folder with a space in its name. */
  public Trace play(History history, Patience.Mode mode) {
    return play(history, mode, "history ");
  }

  /** Plays it in a folder whose name needs no escaping, to tell if the space is the cause. */
  public Trace playInPlainFolder(History history) {
    return play(history, Patience.Mode.BRIEF, "history-");
  }

  private Trace play(History history, Patience.Mode mode, String folderPrefix) {
    patience.setMode(mode);
    Path folder = workspace.nextFolder(folderPrefix);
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

  SourceCalls newSourceCalls() {
    return new SourceCalls(config.get(Config.CALL_DEADLINE), stopwatch);
  }

  @Override
  public void close() {
    fixtureCalls.close();
    workspace.close();
  }
}
