package io.sourcetck.internal.execute.context;

import io.sourcetck.SourceSubject;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.execute.guard.BlockedCalls;
import io.sourcetck.internal.execute.guard.FixtureCalls;
import io.sourcetck.internal.execute.guard.Hangs;
import io.sourcetck.internal.execute.guard.SourceCalls;
import io.sourcetck.internal.execute.guard.Stopwatch;
import io.sourcetck.internal.execute.guard.Stopwatch.Account;
import io.sourcetck.internal.execute.node.NodeKind;
import io.sourcetck.internal.execute.spark.QueryThread;
import io.sourcetck.internal.execute.spark.SessionSettings;
import io.sourcetck.internal.execute.spark.SparkHost;
import io.sourcetck.internal.execute.spark.SparkVersions;
import io.sourcetck.internal.plan.Capability;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What the histories of one run share: the session, the folders, and what is known of the subject.
 */
public final class RunContext implements AutoCloseable {
  public final SourceSubject subject;
  public final Target target;
  public final Config config;
  public final SparkSession spark;
  public final QueryThread queryThread;
  public final Stopwatch stopwatch;
  public final FixtureCalls fixtureCalls;
  public final BlockedCalls blockedCalls;
  public final Hangs hangs = new Hangs();
  public final WaitPolicy waits;
  public final Discoveries discoveries;
  public final Workspace workspace;

  /** False beside other histories, whose resources the fixture may count too. */
  public final boolean countsResources;

  private BooleanSupplier mustGiveWay = () -> false;
  private final RedactedLog log;
  private final Lock fixturesTurn;

  /** Starts Spark if need be. */
  public RunContext(
      Target target, Discoveries discoveries, Stopwatch stopwatch, boolean anotherNode) {
    this(
        target,
        discoveries,
        stopwatch,
        anotherNode,
        null,
        () -> SparkHost.newSession(target.config().get(Config.SPARK_CONF)));
  }

  private RunContext(
      Target target,
      Discoveries discoveries,
      Stopwatch stopwatch,
      boolean anotherNode,
      @Nullable Lock sharedTurn,
      Supplier<SparkSession> session) {
    this.fixturesTurn = sharedTurn == null ? new ReentrantLock(true) : sharedTurn;
    this.countsResources = sharedTurn == null;
    this.subject = target.subject();
    this.target = target;
    this.config = target.config();
    this.discoveries = discoveries;
    this.stopwatch = stopwatch;
    this.waits = new WaitPolicy(config.get(Config.VISIBILITY_DEADLINE), stopwatch);
    this.blockedCalls = new BlockedCalls(config.get(Config.CALL_DEADLINE));
    this.workspace = new Workspace(config, discoveries.reach());
    boolean changesZone = hasCatalogueTwo() && !config.get(Config.ONE_ZONE);
    // Python's workers are processes of their own already.
    boolean hasExecutor =
        anotherNode && hasCatalogueThree() && config.get(Config.PYTHON_COMMAND).isEmpty();
    try {
      // Spark starts on one core, so the other JVM's is best started beside it. A run that fails
      // fast will hardly get as far as needing it, and nor will a part of a run.
      if (anotherNode
          && !config.get(Config.FAIL_FAST)
          && config.get(Config.ONLY).isEmpty()
          && config.get(Config.SHARD).number() == 1) {
        workspace.otherNode(new NodeKind(changesZone, hasExecutor, List.of()));
      }
      this.spark = stopwatch.charge(Account.SOURCE, session);
      this.queryThread = stopwatch.charge(Account.SOURCE, () -> new QueryThread(spark));
      workspace.requireReachableFrom(spark);
    } catch (RuntimeException | Error e) {
      workspace.close();
      throw e;
    }
    this.fixtureCalls = new FixtureCalls(config.get(Config.CALL_DEADLINE), stopwatch, fixturesTurn);
    fixtureCalls.run("thread", () -> SparkSession.setActiveSession(spark));
    discoveries.sawOptions(SessionSettings.setOnHadoop(spark));
    this.log = new RedactedLog(config, discoveries::options);

    discoveries.sawSettings(config, anotherNode);
    discoveries.note(Capability.OTHER_ZONE, changesZone);
    discoveries.note(Capability.EXECUTOR, hasExecutor);
    boolean local = spark.sparkContext().isLocal();
    Stream.of(Capability.LOCAL_TASKS, Capability.CHANGES_IN_A_TASK)
        .forEach(capability -> discoveries.note(capability, local));
    if (!local) {
      discoveries.reach().leaveOut("Tasks on the cluster's executors are not counted.");
    }
  }

  /**
   * A context for another thread, with a copy of the session, a clock of its own, and no second
   * JVM. Its fixtures take turns with all others, unless the subject says that they need not.
   */
  public RunContext sibling(BooleanSupplier mustGiveWay) {
    RunContext sibling =
        new RunContext(
            target,
            discoveries.sibling(),
            stopwatch.sibling(),
            false,
            config.get(Config.SIDE_BY_SIDE) ? null : fixturesTurn,
            () -> SparkVersions.cloneOf(spark));
    sibling.waits.follow(waits);
    sibling.mustGiveWay = mustGiveWay;
    return sibling;
  }

  /** Throws unless the history may go on to its next step. */
  public void beforeAStep() {
    stopwatch.requireTimeLeft();
    if (mustGiveWay.getAsBoolean()) {
      throw new GaveWay();
    }
  }

  public SourceCalls newSourceCalls() {
    return new SourceCalls(config.get(Config.CALL_DEADLINE), stopwatch, blockedCalls, hangs);
  }

  /** A source that delays its rows gets past any transaction that is shorter than its delay. */
  public Duration transactionHold() {
    Duration pastTheDelay = Duration.ofMillis(2 * waits.longestAbsence().toMillis());
    return Collections.max(List.of(config.get(Config.TRANSACTION_HOLD), pastTheDelay));
  }

  /** Whether the source cannot replay, so that the kit asks for no range that Spark would not. */
  public boolean isAtLeastOnce() {
    return config.get(Config.AT_LEAST_ONCE);
  }

  /** Whether the run makes the calls that only the rules of catalogue 2 judge. */
  public boolean hasCatalogueTwo() {
    return config.get(Config.CATALOGUE).number() >= 2;
  }

  /** Whether the run records the facts that only the rules of catalogue 3 judge. */
  public boolean hasCatalogueThree() {
    return config.get(Config.CATALOGUE).number() >= 3;
  }

  @Override
  public void close() {
    // A fixture that failed may have set a secret that no stream was loaded with.
    discoveries.sawOptions(SessionSettings.of(spark).values());
    discoveries.sawOptions(SessionSettings.setOnHadoop(spark));
    queryThread.cancelJobs();
    log.close();
    fixtureCalls.close();
    workspace.close();
  }
}
