package io.sourcetck.internal.execute.player;

import io.sourcetck.internal.ability.Abilities;
import io.sourcetck.internal.ability.Ability;
import io.sourcetck.internal.execute.context.Checkpoint;
import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.store.Store;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.execute.store.StreamLoader;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.plan.Step.Disturb;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.plan.Step.Stop;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.AtLeastOnceDeclared;
import io.sourcetck.internal.trace.Event.DrainEnd;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.PatienceEnded;
import io.sourcetck.internal.trace.Event.Unavailable;
import io.sourcetck.internal.trace.Failure;
import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.report.Problem.Party;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Plays steps on one store. Subclasses decide who calls the source: the kit, or a real query. */
public abstract class Player implements StoreActions.Progress, AutoCloseable {
  public final RunContext run;
  public final Recorder recorder = new Recorder();
  public final Store store;
  public final StreamLoader loader;
  public final Checkpoint checkpoint;
  public final Elsewhere elsewhere;
  protected final ChangesInATask changesInATask = new ChangesInATask(recorder);
  private final StoreActions actions;
  private boolean ended;
  private boolean defersNextChange;

  public Player(RunContext run, Path folder, long firstId) {
    this.run = run;
    this.checkpoint = Checkpoint.in(folder);
    // A fixture may name its topic or table after the folder, so that name never comes twice.
    this.store = new Store(run, folder.resolve("store-" + UUID.randomUUID()), firstId, recorder);
    this.loader = new StreamLoader(run, store, recorder);
    this.elsewhere = new Elsewhere(run, loader, recorder);
    this.actions = new StoreActions(run, store, loader, recorder, this);

    if (run.isAtLeastOnce()) {
      recorder.add(new AtLeastOnceDeclared());
    }
  }

  /** Performs a step that involves the source. */
  public abstract void performOnSource(Step step);

  /** Ends the instance or the query, if one runs. */
  @Override
  public abstract void stop(boolean crash, String where);

  /**
   * A store that cannot be changed while it is read, as one with table locks, is not asked again.
   */
  private void changeInNextTask(Runnable change) {
    store.commitTransactions(); // The task's pause is no time for that.
    changesInATask.add(
        () -> {
          try {
            change.run();
            store.visibility.await();
          } catch (RunProblem problem) {
            throw run.fixtureCalls.isHung() || problem.problem().party() == Party.UNFINISHED
                ? problem
                : unavailable(Capability.CHANGES_IN_A_TASK, String.valueOf(problem.getMessage()));
          }
        });
  }

  /** Rules the capability out for the rest of the run. */
  public final CannotGoOn unavailable(Capability capability, String reason) {
    run.discoveries.ruleOut(capability, reason);
    recorder.add(new Unavailable(capability, reason));
    return new CannotGoOn();
  }

  protected static RunProblem unknown(Step step) {
    return RunProblem.kit(new IllegalStateException("Nothing plays the step " + step));
  }

  /** Records a failed call, and says whether the history can go on. */
  public boolean recordFailure(Failure failure) {
    return recordFailure(failure, null);
  }

  public final boolean recordFailure(Failure failure, @Nullable Range range) {
    recorder.add(new Failed(failure, range));
    if (failure.hung()) {
      run.hangs.saw(failure);
      run.queryThread.cancelJobs();
      return failure.call() == Call.STOP;
    }
    // A source need not read another spelling, and a V2 one need not plan an empty range.
    boolean optional =
        range != null
            && (range.uses(Spelling.RESPELLED)
                || (range.isEmpty() && run.discoveries.capabilities().contains(Capability.V2)));
    return recorder.excuses.passing(failure.call(), range)
        || failure.call() == Call.STOP
        || optional;
  }

  /** Plays until the steps run out or one makes the rest pointless, and says if it got through. */
  public final boolean play(List<Step> steps) {
    if (!store.isReadOnly()) {

      Abilities.offeredBy(store, run.fixtureCalls)
          .forEach(offered -> run.discoveries.note(offered, true));
    }
    for (Iterator<Step> rest = steps.iterator(); rest.hasNext() && !ended; ) {
      run.beforeAStep();
      recorder.nextStep();
      Step step = rest.next();
      if (!attempt(() -> perform(step))
          && step == Action.DRAIN
          && !drainsOnceMended()
          && store.schemaHasChanged()) {
        drainAfterFreshLoads();
      }
      store.troubles.endStep();
    }
    return !ended;
  }

  /** After trouble a source may fail loudly, until a lease runs out or a restart mends it. */
  private boolean drainsOnceMended() {
    if (!recorder.excuses.isShaken()) {
      return false;
    }
    long began = System.nanoTime();
    boolean mayStopForGood = store.excusesErrors() || store.schemaHasChanged();
    WaitPolicy.Wait wait = mayStopForGood ? run.waits.briefly(began) : run.waits.since(began);
    while (!ended && wait.again()) {
      if (wait.hasDraggedOn()) {
        run.waits.letPass((System.nanoTime() - began) / 2, System.nanoTime());
      }
      if (attempt(() -> perform(Action.DRAIN))) {
        return true;
      }
    }
    if (!ended) {
      recorder.add(new PatienceEnded());
    }
    return !ended && attempt(() -> perform(Action.DRAIN));
  }

  /** A source may stop at each change of the schema, and once more when it has noted the change. */
  private void drainAfterFreshLoads() {
    for (int load = 0; load <= 2 * recorder.excuses.schemaChanges(); load++) {
      if (ended || attempt(() -> perform(Action.DRAIN))) {
        return;
      }
    }
    if (!ended) {
      recorder.add(new DrainEnded(DrainEnd.REFUSED));
      ended = true;
    }
  }

  /** Says whether the action came to its end. */
  private boolean attempt(Runnable action) {
    try {
      action.run();
      return true;
    } catch (CannotGoOn e) {
      ended = true;
    } catch (SourceFailure e) {
      if (!e.failure().hung() && loader.excuseARefusedStart()) {
        store.visibility.stopPollingEarly();
        attempt(
            () -> stop(false, "as the query has refused a start that the store does not show yet"));
        return false;
      }
      ended |= !recordFailure(e.failure());
      if (!ended) {
        attempt(() -> stop(false, "as the query has failed"));
      }
      if (store.schemaHasChanged()) {
        loader.loadAnew();
      }
    }
    return false;
  }

  private void perform(Step step) {
    boolean deferred = defersNextChange;
    defersNextChange = step == Action.IN_NEXT_TASK;
    Optional<Ability<?>> ability = Abilities.playing(step);
    if (ability.isPresent()) {
      perform(step, ability.get(), deferred);
    } else if (step instanceof Append append) {
      store.append(append.count());
    } else if (step == Action.CHANGE_ZONE) {
      loader.changeZone();
    } else if (step == Action.SKIP_IDS) {
      store.skipIds();
    } else if (step == Action.START_AT_LATEST) {
      loader.startAtLatest();
    } else if (step == Action.KEEP_DATAFRAME) {
      loader.keepDataFrame();
    } else if (step == Action.LOAD_ANEW) {
      loader.loadAnew();
    } else if (step == Action.SWITCH_START) {
      switchStart();
    } else if (step == Action.POLL_EARLY) {
      store.visibility.pollEarly();
    } else if (step instanceof Disturb disturb) {
      store.disturb(disturb);
    } else if (step == Action.END_TROUBLE) {
      store.endTrouble();
    } else if (step == Action.WATCH_FILE_CALLS || step == Action.WATCH_CONNECTIONS) {
      store.troubles.watch(step.needs().orElseThrow());
    } else if (step == Action.KEEP_ZONE || step == Action.KEEP_TASKS) {
      elsewhere.keep((Action) step);
    } else if (step instanceof Stop stop) {
      goDown(stop);
    } else if (!List.of(Action.IN_NEXT_TASK, Action.USE_PLAIN_FOLDER, Action.USE_LOWER_CASE)
        .contains(step)) {
      store.visibility.await();
      performOnSource(step);
    }
  }

  private void perform(Step step, Ability<?> ability, boolean inNextTask) {
    if (!ability.isOfferedBy(store)) {
      return;
    } else if (ability.changesTheStore() && !run.discoveries.storesAreOwn()) {
      throw RunProblem.fixture(
          "The kit cannot tell that the fixture's store is its own, since no stream has given it the records that it appended and no others. It has changed nothing in the store, and stops here.");
    } else if (ability.changesTheStore() && !store.unknownIds().isEmpty()) {
      throw new CannotGoOn();
    } else if (ability.changesTheStore() && inNextTask) {
      changeInNextTask(() -> ability.play(step, actions));
    } else {
      ability.play(step, actions);
    }
  }

  /** Ends the instance or the query, and starts no other. */
  public void goDown(Stop step) {
    stop(step.crash(), "");
  }

  /** Until a batch is committed, Spark may still ask for the one that begins at the start. */
  private void switchStart() {
    if (hasCommitted()) {
      stop(false, "");
      loader.switchStart();
    }
  }

  /** The last {@code stop()} is a call like any other, and is judged. */
  public void finish() {
    store.endTrouble();
    attempt(() -> stop(false, ""));
  }

  public final Trace trace(History history) {
    return recorder.trace(history, store.isReadOnly());
  }

  @Override
  public void close() {
    try (store) {
      attempt(() -> stop(false, ""));
    }
  }

  /** Ends a history whose trace already shows why. */
  public static final class CannotGoOn extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
