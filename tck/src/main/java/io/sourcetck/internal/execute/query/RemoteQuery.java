package io.sourcetck.internal.execute.query;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.SourceCalls;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.guard.Stopwatch;
import io.sourcetck.internal.execute.node.Node;
import io.sourcetck.internal.execute.node.NodeCall;
import io.sourcetck.internal.execute.node.RemoteStream;
import io.sourcetck.internal.execute.node.ShiftedClock;
import io.sourcetck.internal.execute.spark.RowCap;
import io.sourcetck.internal.trace.Failure;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A real query in another JVM. Each turn is one call, whose answer tells what the query did. */
final class RemoteQuery implements PacedQuery {
  private final Function<NodeCall<Turn>, Turn> node;
  private final Hooks hooks;
  private final Supplier<RowCap> cap;
  private final Start start;
  private Stage stage = Stage.IDLE;

  RemoteQuery(Function<NodeCall<Turn>, Turn> node, Start start, Hooks hooks, Supplier<RowCap> cap) {
    this.node = node;
    this.start = start;
    this.hooks = hooks;
    this.cap = cap;
  }

  @Override
  public Stage stage() {
    return stage;
  }

  @Override
  public void awaitRest() {
    take(node.apply(start));
  }

  @Override
  public void goOn() {
    take(node.apply(new GoOn(hooks.busyOffset(), cap.get())));
  }

  @Override
  public void stop() {
    take(node.apply(new End()));
  }

  private void take(Turn turn) {
    for (Serializable event : turn.events()) {
      if (event instanceof Sunk batch) {
        hooks.sink(
            batch.batchId(),
            (StructType) DataType.fromJson(batch.schemaJson()),
            any -> batch.rows());
      } else {
        stage = (Stage) event;
        hooks.reached(stage);
      }
    }
    if (turn.failure() != null) {
      throw new SourceFailure(turn.failure());
    }
  }

  /** The stages and the batches of one turn, in order, and what ended the query if anything did. */
  record Turn(List<Serializable> events, @Nullable Failure failure) implements Serializable {}

  private record Sunk(long batchId, String schemaJson, List<byte[]> rows) implements Serializable {}

  /** Starts a query on the checkpoint at this Hadoop path. */
  record Start(
      RemoteStream stream, String checkpoint, boolean watermark, int secondsBehind, RowCap cap)
      implements NodeCall<Turn> {
    @Override
    public Turn answerOn(Node node) {
      if (!ShiftedClock.setBehind(secondsBehind)) {
        throw RunProblem.setup(
            "The second JVM takes no agent, so its clock cannot be set back (Settings.withAnotherNode turns it off).");
      }
      FarSide side = new FarSide(cap);
      FarSide.current = side;
      // A source may wait for its clock to catch up.
      SourceCalls calls =
          new SourceCalls(node.callDeadline().plusSeconds(secondsBehind), new Stopwatch());
      return side.turn(
          () -> {
            LiveQuery started =
                new LiveQuery(
                    calls,
                    new Stopwatch(),
                    stream.loadOn(node, calls),
                    checkpoint,
                    side,
                    watermark,
                    null);
            side.query = started;
            started.awaitRest();
          });
    }
  }

  private record GoOn(long busyOffset, RowCap cap) implements NodeCall<Turn> {
    @Override
    public Turn answerOn(Node node) {
      FarSide side = requireNonNull(FarSide.current);
      side.busyOffset = busyOffset;
      side.cap = cap;
      return side.turn(requireNonNull(side.query)::goOn);
    }
  }

  private record End() implements NodeCall<Turn> {
    @Override
    public Turn answerOn(Node node) {
      FarSide side = requireNonNull(FarSide.current);
      Turn last = side.turn(() -> Optional.ofNullable(side.query).ifPresent(LiveQuery::stop));
      ShiftedClock.setBehind(0);
      return new Turn(List.of(), last.failure());
    }
  }

  /** The query as the other JVM holds it. There is one at a time. */
  private static final class FarSide implements Hooks {
    static @Nullable FarSide current;

    private final BlockingQueue<Serializable> events = new LinkedBlockingQueue<>();
    @Nullable LiveQuery query;
    volatile long busyOffset;
    volatile RowCap cap;

    FarSide(RowCap cap) {
      this.cap = cap;
    }

    Turn turn(Runnable work) {
      Failure failure = null;
      try {
        work.run();
      } catch (SourceFailure e) {
        failure = e.failure();
      }
      List<Serializable> since = new ArrayList<>();
      events.drainTo(since);
      return new Turn(since, failure);
    }

    @Override
    public void reached(Stage stage) {
      events.add(stage);
    }

    @Override
    public long busyOffset() {
      return busyOffset;
    }

    @Override
    public void sink(long batchId, StructType schema, Function<RowCap, List<byte[]>> job) {
      events.add(new Sunk(batchId, schema.json(), job.apply(cap)));
    }
  }
}
