package io.sourcetck.internal.execute.query;

import io.sourcetck.internal.execute.guard.Blame;
import io.sourcetck.internal.execute.guard.HangWatch;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.SourceCalls;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.guard.Stopwatch;
import io.sourcetck.internal.execute.guard.Stopwatch.Account;
import io.sourcetck.internal.execute.player.Player;
import io.sourcetck.internal.execute.spark.BareSources;
import io.sourcetck.internal.execute.spark.LoadedStream;
import io.sourcetck.internal.execute.spark.Pacer;
import io.sourcetck.internal.execute.spark.RowJob;
import io.sourcetck.internal.execute.spark.SparkVersions;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Failure;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A real query in this JVM. */
final class LiveQuery implements PacedQuery {
  private final Stopwatch stopwatch;
  private final BareSources pacers = new BareSources();
  private final SourceCalls calls;
  private final Semaphore mayGoOn = new Semaphore(0);
  private final Semaphore waiting = new Semaphore(0);
  private final StreamingQuery query;
  private volatile @Nullable RuntimeException thrownByHook;
  private volatile HangWatch watch;
  private volatile Stage stage = Stage.IDLE;
  private final Hooks hooks;
  private final boolean paced;

  /** With the step of a finite run, the query does not wait, but runs until it ends by itself. */
  LiveQuery(
      SourceCalls calls,
      Stopwatch stopwatch,
      LoadedStream stream,
      String checkpoint,
      Hooks hooks,
      boolean watermark,
      @Nullable Action finite) {
    this.stopwatch = stopwatch;
    this.hooks = hooks;
    this.paced = finite == null;
    this.calls = calls;
    calls.belongTo(stream.connectorClass());
    this.watch = newWatch();
    StructType schema = stream.schema();
    LongSupplier before = () -> reach(Stage.IDLE);
    LongSupplier after = () -> reach(Stage.POLLED);
    BiConsumer<Dataset<Row>, Long> sink =
        (batch, id) -> {
          reach(Stage.PLANNED);
          hook(() -> hooks.sink(id, schema, cap -> RowJob.collectInSink(batch, schema, cap)));
          reach(Stage.RUN);
        };
    this.query =
        calls.call(
            Call.QUERY,
            "starting a query",
            () -> {
              DataStreamWriter<Row> writer =
                  Pacer.stream(stream.session(), pacers, "source_tck_before", before, schema, false)
                      .union(stream.frame())
                      .union(
                          Pacer.stream(
                              stream.session(),
                              pacers,
                              "source_tck_after",
                              after,
                              schema,
                              watermark))
                      .writeStream()
                      .foreachBatch((VoidFunction2<Dataset<Row>, Long>) sink::accept);
              SparkVersions.nameSink(stream.session(), writer, "source_tck");
              SparkVersions.setOption(writer, "checkpointLocation", checkpoint);
              return (finite == null ? writer : writer.trigger(triggerFor(finite))).start();
            });
  }

  @SuppressWarnings("deprecation") // Users still run Trigger.Once.
  private static org.apache.spark.sql.streaming.Trigger triggerFor(Action finite) {
    return finite == Action.RUN_ONCE
        ? org.apache.spark.sql.streaming.Trigger.Once()
        : org.apache.spark.sql.streaming.Trigger.AvailableNow();
  }

  /** Each sign of life from the query starts the deadline anew. */
  private HangWatch newWatch() {
    return calls.watch(Call.QUERY, "a trigger");
  }

  /** Waits on the query's thread, and returns the offset of the pacer that stands at this stage. */
  private long reach(Stage reached) {
    stage = reached;
    hook(() -> hooks.reached(reached));
    if (paced) {
      waiting.release();
      try {
        mayGoOn.acquire();
      } catch (InterruptedException stopping) {
        throw new StagedCrash();
      }
    }
    return reached == Stage.POLLED ? hooks.busyOffset() : 0;
  }

  @Override
  public Stage stage() {
    return stage;
  }

  /** Keeps what a hook threw, since Spark would hand it back wrapped as the query's failure. */
  private void hook(Runnable work) {
    watch = newWatch();
    try {
      work.run();
    } catch (SourceFailure | RunProblem | StagedCrash | Player.CannotGoOn e) {
      thrownByHook = e;
      throw e;
    }
  }

  @Override
  public void goOn() {
    mayGoOn.release();
    awaitRest();
  }

  /** Throws a {@link StagedCrash} if a hook crashed it. */
  @Override
  public void awaitRest() {
    watch = newWatch();
    stopwatch.charge(Account.SOURCE, this::comesToRest);
    RuntimeException thrown = thrownByHook;
    if (thrown != null) {
      throw thrown;
    }
    if (query.exception().isDefined()) {
      throw Blame.of(Call.QUERY, "The query fails: it", query.exception().get());
    }
  }

  private boolean comesToRest() {
    try {
      while (!waiting.tryAcquire(2, TimeUnit.MILLISECONDS) && query.isActive()) {
        stopwatch.requireTimeLeft();
        watch.check(null);
      }
      return true;
    } catch (SourceFailure hang) {
      Failure failure = hang.failure();
      throw new SourceFailure(
          new Failure(Call.QUERY, "The query hangs: " + failure.message(), failure.stack(), true));
    } catch (InterruptedException e) {
      throw RunProblem.interrupted();
    }
  }

  @Override
  public void stop() {
    try (calls;
        pacers) {
      calls.callOptional(
          Call.QUERY,
          "stopping the query",
          () -> {
            query.stop();
            return query;
          });
    }
  }

  /** The death of a query that the history asked for. */
  static final class StagedCrash extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StagedCrash() {
      super("A crash staged by source-tck");
    }
  }
}
