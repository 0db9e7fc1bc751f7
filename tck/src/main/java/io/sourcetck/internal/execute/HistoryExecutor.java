package io.sourcetck.internal.execute;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.execute.engine.DirectPlayer;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.guard.StuckThreads;
import io.sourcetck.internal.execute.player.Player;
import io.sourcetck.internal.execute.query.QueryPlayer;
import io.sourcetck.internal.execute.spark.LoadedStream;
import io.sourcetck.internal.execute.store.RemoteFixture;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.trace.EngineModel;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Trace;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Plays each history on a fresh store, and returns what happened. */
public final class HistoryExecutor implements AutoCloseable {
  private final RunContext run;
  private final boolean playsAlone;
  private final Ownership ownership;
  private final OtherHosts otherHosts;
  private final LagMeter lagMeter;

  /** Takes the context over, and closes it. */
  public HistoryExecutor(RunContext run) {
    this(run, null);
  }

  private HistoryExecutor(RunContext run, @Nullable LagMeter ofTheJudge) {
    this.run = run;
    this.playsAlone = ofTheJudge == null;
    this.ownership =
        new Ownership(
            run.discoveries,
            history -> playOnce(history, WaitPolicy.Mode.FULL),
            this::fixturesShareAStore);
    this.otherHosts = new OtherHosts(run, this::lookAt);
    this.lagMeter =
        ofTheJudge != null
            ? ofTheJudge
            : new LagMeter(run.waits, history -> lookAt(history, WaitPolicy.Mode.FULL));
  }

  /** An executor for another thread, which plays while this one does not. */
  public HistoryExecutor sibling(BooleanSupplier mustGiveWay) {
    return new HistoryExecutor(run.sibling(mustGiveWay), lagMeter);
  }

  public Trace play(History history, WaitPolicy.Mode mode) {
    ownership.settleBefore(history);
    otherHosts.settleBefore(history);
    Look look = lookAt(history, mode);
    return (lagMeter.learnFrom(look) ? lookAt(history, mode) : look).trace();
  }

  /**
   * For a sibling. Empty if the history shows what the judging thread has to learn for itself: a
   * lag, or a capability that is of no use.
   */
  public Optional<Trace> playInCompany(History history, WaitPolicy.Mode mode) {
    Set<Capability> ruledOut = run.discoveries.ruledOut().keySet();
    ownership.settleBefore(history);
    return Optional.of(lookAt(history, mode))
        .filter(
            look ->
                !lagMeter.wouldExamine(look)
                    && ruledOut.equals(run.discoveries.ruledOut().keySet()))
        .map(Look::trace);
  }

  private Look lookAt(History history, WaitPolicy.Mode mode) {
    Look look = playOnce(history, mode);
    ownership.learnFrom(look);
    return look;
  }

  /** How long each history waits after a change of its store. */
  public Duration lag() {
    return run.waits.lag();
  }

  /** Whether two new fixtures point their streams at one place. */
  public boolean fixturesShareAStore() {
    return addressOfANewStore().equals(addressOfANewStore());
  }

  private Path nextFolder(String prefix) {
    return run.workspace.nextFolder(
        run.discoveries.ofTheStore().avoidsSpaces() ? prefix.replace(' ', '-') : prefix);
  }

  private Look playOnce(History history, WaitPolicy.Mode mode) {
    boolean avoidedSpaces = run.discoveries.ofTheStore().avoidsSpaces();
    try {
      return playInANewFolder(history, mode);
    } catch (RunProblem problem) {
      if (avoidedSpaces == run.discoveries.ofTheStore().avoidsSpaces()) {
        throw problem;
      }
      return playInANewFolder(history, mode);
    }
  }

  private Look playInANewFolder(History history, WaitPolicy.Mode mode) {
    if (playsAlone) {
      run.hangs.clearTheWay();
    }
    run.waits.setMode(mode);
    run.hangs.waitInFull(mode == WaitPolicy.Mode.CONFIRMING);
    // A space shows whether anything takes a path for a URI, and a capital whether it keeps its
    // case.
    Path folder =
        nextFolder(
            (history.steps().contains(Action.USE_LOWER_CASE) ? "history" : "History")
                + (history.steps().contains(Action.USE_PLAIN_FOLDER) ? "-" : " "));
    try (Player player =
        switch (history.mode()) {
          case STAND_IN -> new DirectPlayer(run, folder, history.looksBack());
          case REAL_QUERY -> new QueryPlayer(run, folder);
        }) {
      player.play(history.steps());
      player.finish();
      Trace trace = player.trace(history);

      run.workspace.requireRoom(trace.all(Failed.class).map(failed -> failed.failure().stack()));
      return new Look(
          requireLegal(trace), player.store.unknownIds(), player.store.visibility.longestDelay());
    } catch (RunProblem | UncheckedIOException e) {
      run.workspace.requireRoom(Stream.empty());
      throw e;
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  /** Where a new fixture's stream points; if it cannot be loaded, something that equals nothing. */
  private Object addressOfANewStore() {
    Path folder = nextFolder("address ");
    try (Player player = new DirectPlayer(run, folder, false)) {
      return player.loader.addressAsGiven();
    } catch (SourceFailure cannotBeLoaded) {
      return cannotBeLoaded;
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  /**
   * What a Python source does wrong when its class is called directly: the evidence, by the name of
   * each flaw. It only ever explains a failure that a history has shown.
   */
  public Map<String, String> inspectPythonSource() {
    Path folder = nextFolder("inspection ");
    try (Player player = new DirectPlayer(run, folder, false)) {
      LoadedStream stream = player.loader.load();
      return player.store.fixture instanceof RemoteFixture remote && stream.isPython()
          ? run.fixtureCalls.call(
              "append()",
              () ->
                  remote.inspect(
                      stream.registration().orElseThrow(),
                      stream.address().options(),
                      stream.schema(),
                      run.config.get(Config.CALL_DEADLINE).dividedBy(2)))
          : Map.of();
    } catch (SourceFailure cannotBeLoaded) {
      return Map.of();
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  /** A source must never be blamed for a call that the kit had no right to make. */
  private static Trace requireLegal(Trace trace) {
    if (EngineModel.of(trace.all(Event.class).toList()) == EngineModel.Legality.ILLEGAL) {
      throw RunProblem.kit(new IllegalStateException("An illegal call in " + trace.history()));
    }
    return trace;
  }

  /** Whether every wait so far has ended at the first try, so that waiting longer is pointless. */
  public boolean storeIsPrompt() {
    return run.waits.neverWaited();
  }

  /** Whether a transaction would now be held far longer than this, and than the settings ask. */
  public boolean outgrows(Duration hold) {
    Duration enough = Collections.max(List.of(hold, run.config.get(Config.TRANSACTION_HOLD)));
    return run.transactionHold().compareTo(enough.multipliedBy(3).dividedBy(2)) > 0;
  }

  @Override
  public void close() {
    if (playsAlone) {
      StuckThreads.leaveBehind();
    }
    run.close();
  }
}
