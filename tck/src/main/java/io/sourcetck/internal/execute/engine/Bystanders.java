package io.sourcetck.internal.execute.engine;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.execute.context.Checkpoint;
import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.player.ChangesInATask;
import io.sourcetck.internal.execute.player.Player;
import io.sourcetck.internal.execute.spark.StreamAddress;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.DataFrameReused;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.Measured;
import io.sourcetck.internal.trace.Event.NeighbourRan;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.StoreProbed;
import io.sourcetck.internal.trace.Fact;
import io.sourcetck.internal.trace.Failure;
import io.sourcetck.internal.trace.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The other sources of a history: one on a store of its own, and other queries on this store. */
final class Bystanders implements AutoCloseable {
  private static final long NEIGHBOURS_FIRST_ID = 500_000_001;

  /** Its batches have the sizes of those in the scenario, so that a cache keyed by range is hit. */
  private static final History NEIGHBOURS_TURN =
      Steps.direct("neighbour", new Append(2), Action.POLL, new Append(1), Action.DRAIN);

  private static final History QUERYS_TURN = Steps.direct("second query", Action.DRAIN);

  private final DirectPlayer owner;
  private final RunContext run;
  private final Recorder recorder;
  private final Path folder;
  private final Recorder secondRecorder = new Recorder();
  private @Nullable DirectPlayer neighbour;
  private @Nullable Engine secondQuery;
  private int neighbourTurns;
  private int queryTurns;

  Bystanders(DirectPlayer owner, Path folder) {
    this.owner = owner;
    this.run = owner.run;
    this.recorder = owner.recorder;
    this.folder = folder;
  }

  void runNeighbour() {
    owner.store.commitTransactions(); // One may hold back every table of its server.
    owner.engine.stopCountingResources();
    DirectPlayer other = neighbour == null ? openNeighbour() : neighbour;
    boolean survived = other.play(NEIGHBOURS_TURN.steps());
    owner
        .engine
        .running()
        .ifPresent(
            own ->
                other
                    .engine
                    .running()
                    .ifPresent(
                        theirs ->
                            recorder.add(
                                new Measured(
                                    Fact.SOURCES_EQUAL,
                                    "equals() between two sources on different stores",
                                    "false",
                                    Boolean.toString(own.driver.isEqualTo(theirs.driver))))));
    boolean stops = ++neighbourTurns % 2 == 0; // Its stop() must not take anything shared with it.
    if (stops) {
      other.finish();
    }
    recorder.add(new NeighbourRan(other.trace(NEIGHBOURS_TURN), stops, false));
    if (!survived) {
      throw new Player.CannotGoOn();
    }
  }

  private DirectPlayer openNeighbour() {
    owner.store.endTrouble();
    StreamAddress own = owner.loader.addressAsGiven();
    DirectPlayer opened;
    try {
      opened = new DirectPlayer(run, folder.resolve("neighbour"), NEIGHBOURS_FIRST_ID);
    } catch (RunProblem problem) {
      throw run.fixtureCalls.isHung()
          ? problem
          : owner.unavailable(
              Capability.TWO_STORES,
              "A second fixture cannot be open beside the first. " + problem.getMessage());
    }
    neighbour = opened;
    quieten(opened.engine);
    if (opened.loader.addressAsGiven().equals(own)) {
      throw owner.unavailable(
          Capability.TWO_STORES,
          "Two fixtures load their streams with the same options, so they share one store.");
    }
    return opened;
  }

  /** A source may drop what is committed, so the second query runs only before any commit. */
  void runSecondQuery() {
    if (owner.hasCommitted()) {
      return;
    }
    owner.store.endTrouble();
    owner.engine.stopCountingResources();
    if (secondQuery == null) {
      secondQuery = queryOnTheStore(secondRecorder, "second-query");
      recorder.shareStoreEventsWith(secondRecorder);
    }
    Engine second = secondQuery;
    boolean stops = ++queryTurns % 2 == 0;
    boolean survived =
        attempt(
            () -> {
              new Drainer(second, owner.store, secondRecorder, run.waits).drain();
              if (stops) {
                second.stop(false, "");
              }
            });
    Trace trace = secondRecorder.trace(QUERYS_TURN, false);
    Optional<Failure> refusal =
        trace
            .all(Failed.class)
            .map(Failed::failure)
            .filter(failure -> !failure.hung() && !trace.has(Polled.class))
            .findFirst();
    if (refusal.isPresent()
        && owner.engine.running().isPresent()
        && recorder.hasPolled()
        && !recorder.trace(QUERYS_TURN, false).has(DataFrameReused.class)) {
      throw owner.unavailable(
          Capability.TWO_QUERIES,
          "The store serves one query at a time: for a second one, " + refusal.get().message());
    }
    recorder.add(new NeighbourRan(trace, stops, true));
    if (!survived) {
      throw new Player.CannotGoOn();
    }
  }

  private boolean attempt(Runnable calls) {
    try {
      calls.run();
      return true;
    } catch (SourceFailure e) {
      secondRecorder.add(
          new Failed(e.failure(), requireNonNull(secondQuery).batches.takeFailedRange()));
      return false;
    } catch (Player.CannotGoOn e) {
      return false;
    }
  }

  /** The new query's calls are not part of the history, and it is free to refuse the store. */
  void probeStore() {
    owner.store.commitTransactions();
    Recorder apart = new Recorder();
    List<Event> changes = recorder.storeEvents();
    changes.stream().filter(Appended.class::isInstance).forEach(apart::add);
    Engine fresh = queryOnTheStore(apart, "probe");
    try {
      try {
        fresh.poll();
        fresh.readNext(Evaluation.NOW);
      } finally {
        fresh.stop(false, "");
      }
    } catch (SourceFailure refusal) {
      if (refusal.failure().hung()) {
        throw refusal;
      }
    }
    Trace probe = apart.trace(QUERYS_TURN, false);
    recorder.add(new StoreProbed(probe.idsRead().stream().sorted().toList()));
    boolean consumed =
        probe.idsRead().isEmpty()
            && recorder.trace(QUERYS_TURN, false).batchesWithRows() > 0
            && changes.stream().allMatch(Appended.class::isInstance)
            && !owner.hasCommitted()
            && probe.all(Starting.class).noneMatch(Starting::latest);
    if (consumed) {
      run.discoveries.ruleOut(
          Capability.TWO_QUERIES,
          "A later query does not get the records that an earlier one has read, so the store hands each to one query only.");
    }
  }

  private Engine queryOnTheStore(Recorder apart, String name) {
    Engine engine =
        new Engine(
            run,
            owner.store,
            owner.loader,
            apart,
            Checkpoint.in(folder.resolve(name)),
            new ChangesInATask(apart));
    quieten(engine);
    return engine;
  }

  /**
   * The fixture's count cannot tell two sources apart, and only the owner's offsets are in doubt.
   */
  private static void quieten(Engine engine) {
    engine.stopCountingResources();
    engine.batches.stopLookingBack();
  }

  /** The last {@code stop()} of each is judged too. */
  void finish() {
    if (neighbour != null && neighbourTurns % 2 == 1) {
      neighbour.finish();
      recorder.add(new NeighbourRan(neighbour.trace(NEIGHBOURS_TURN), true, false));
    }
    Engine second = secondQuery;
    if (second != null && second.running().isPresent()) {
      attempt(() -> second.stop(false, ""));
      recorder.add(new NeighbourRan(secondRecorder.trace(QUERYS_TURN, false), true, true));
    }
  }

  @Override
  public void close() {
    Engine second = secondQuery;
    if (second != null) {
      attempt(() -> second.stop(false, ""));
    }
    if (neighbour != null) {
      neighbour.close();
    }
  }
}
