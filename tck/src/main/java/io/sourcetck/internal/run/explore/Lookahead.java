package io.sourcetck.internal.run.explore;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.diagnose.Plays;
import io.sourcetck.internal.execute.HistoryExecutor;
import io.sourcetck.internal.execute.context.Discoveries;
import io.sourcetck.internal.execute.context.WaitPolicy.Mode;
import io.sourcetck.internal.execute.guard.Stopwatch;
import io.sourcetck.internal.execute.guard.Stopwatch.Account;
import io.sourcetck.internal.execute.spark.SparkHost;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.AppendConcurrently;
import io.sourcetck.internal.plan.Step.Begin;
import io.sourcetck.internal.run.explore.HistoryPool.Job;
import io.sourcetck.internal.trace.Event.Unavailable;
import io.sourcetck.internal.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides which histories a pool plays before they are asked for, and when there is a pool. */
final class Lookahead implements Plays, AutoCloseable {
  /** Below this, the waits of a history cost less than its work. */
  private static final Duration LEAST_LAG = Duration.ofMillis(100);

  /** Fixtures take turns, and so leave little for more threads to do on a prompt store. */
  private static final int MOST_THAT_TAKE_TURNS = 4;

  private final HistoryExecutor executor;
  private final boolean fixturesAreIndependent;
  private final Discoveries discoveries;
  private final Stopwatch stopwatch;
  private final BiFunction<HistoryExecutor, History, Optional<Trace>> playAsPlanned;
  private final Function<Trace, List<History>> likelyNext;
  private final Set<History> upcoming = new LinkedHashSet<>();
  private final Map<History, Job> ahead = new HashMap<>();
  private final Set<History> followedUp = new HashSet<>();
  private final List<Job> guesses = new ArrayList<>();
  private Mode modeOfGuesses = Mode.BRIEF;
  private @Nullable HistoryPool pool;
  private int threads;
  private boolean isClosed;
  private @Nullable Boolean storesAreApart;

  /**
   * @param likelyNext the histories that the judging of a trace will probably ask for
   */
  Lookahead(
      HistoryExecutor executor,
      boolean fixturesAreIndependent,
      Discoveries discoveries,
      Stopwatch stopwatch,
      BiFunction<HistoryExecutor, History, Optional<Trace>> playAsPlanned,
      Function<Trace, List<History>> likelyNext) {
    this.executor = executor;
    this.fixturesAreIndependent = fixturesAreIndependent;
    this.discoveries = discoveries;
    this.stopwatch = stopwatch;
    this.playAsPlanned = playAsPlanned;
    this.likelyNext = likelyNext;
  }

  private boolean storeIsLate() {
    return executor.lag().compareTo(LEAST_LAG) >= 0;
  }

  /**
   * Threads mostly wait for a late store, and mostly work for a prompt one. There, the little that
   * they save is not worth the counts of resources that they would spoil.
   */
  private int threadsWanted() {
    if (storeIsLate()) {
      return SparkHost.MOST_HISTORIES_AT_A_TIME;
    } else if (upcoming.size() < 2
        || (!fixturesAreIndependent
            && discoveries.capabilities().contains(Capability.RESOURCE_COUNT))) {
      return 0;
    }
    int most = fixturesAreIndependent ? SparkHost.MOST_HISTORIES_AT_A_TIME : MOST_THAT_TAKE_TURNS;
    return Math.max(2, Math.min(most, Runtime.getRuntime().availableProcessors()));
  }

  /** Starts the pool, or a wider one once the store has proved late. */
  private void fitThePool() {
    if (!isClosed && threadsWanted() > threads && storesAreApart()) {
      dropThePool();
      threads = threadsWanted();
      pool = new HistoryPool(threads, storeIsLate(), executor::sibling);
      upcoming.forEach(this::jobFor);
    }
  }

  private boolean storesAreApart() {
    if (storesAreApart == null) {
      storesAreApart =
          fixturesAreIndependent
              || (discoveries.capabilities().contains(Capability.TWO_STORES)
                  && !executor.fixturesShareAStore());
    }
    return storesAreApart;
  }

  /** These will be asked for. */
  void plan(List<History> histories) {
    upcoming.addAll(histories);
    fitThePool();
    histories.forEach(this::jobFor);
  }

  private Optional<Job> jobFor(History history) {
    return poolFor(history)
        .map(
            playing ->
                ahead.computeIfAbsent(
                    history,
                    any -> playing.submit(history, own -> playAsPlanned.apply(own, history))));
  }

  /**
   * The second JVM stays with the judging thread. An outage or a lock may hit every store of a
   * server, an early poll is not early on a busy machine, an append that waits for its turn
   * overlaps nothing, and a third store may wipe out what two were to show that they share.
   */
  private Optional<HistoryPool> poolFor(History history) {
    Predicate<Step> disturbs =
        step ->
            (step == Action.POLL_EARLY && storeIsLate())
                || (step == Action.RUN_NEIGHBOUR && !history.isGenerated())
                || (!fixturesAreIndependent
                    && (step == Action.BEGIN_OUTAGE
                        || step == Action.BEGIN_STALE_READS
                        || step instanceof Begin
                        || step instanceof AppendConcurrently));
    return Optional.ofNullable(pool)
        .filter(any -> !history.leavesThisJvm() && history.steps().stream().noneMatch(disturbs));
  }

  /** Empty if the pool does not play it. */
  Optional<Played> take(History history) {
    upcoming.remove(history);
    fitThePool();
    Optional<Job> job = jobFor(history);
    ahead.remove(history);
    return job.flatMap(this::await);
  }

  private Optional<Played> await(Job job) {
    return stopwatch
        .charge(Account.SIBLINGS, () -> requireNonNull(pool).await(job, this::followUp))
        .filter(played -> !played.trace().has(Unavailable.class));
  }

  /** What will follow from a history need not wait for that one's turn. */
  private void followUp() {
    stopwatch.requireTimeLeft();
    List.copyOf(ahead.values()).stream()
        .filter(job -> job.result().isDone() && followedUp.add(job.history()))
        .flatMap(job -> job.result().join().stream())
        .flatMap(played -> likelyNext.apply(played.trace()).stream())
        .forEach(this::jobFor);
  }

  /** A new fault changes what follows from the histories that have been played. */
  void reconsider() {
    followedUp.clear();
  }

  <T> T alone(Supplier<T> work) {
    HistoryPool playing = pool;
    return playing == null
        ? work.get()
        : stopwatch.charge(
            Account.SIBLINGS, () -> playing.alone(() -> stopwatch.charge(Account.KIT, work)));
  }

  /** On a prompt store a diagnosis gains nothing from company, and so has the machine to itself. */
  <T> T diagnosing(Supplier<T> work) {
    return width() > 1 ? work.get() : alone(work);
  }

  @Override
  public int width() {
    if (pool != null && pool.waitsForThisThread()) {
      return 1; // Even if a lag has just shown: such a pool can neither play nor be replaced.
    }
    fitThePool();
    return pool != null && storeIsLate() ? threads : 1;
  }

  @Override
  public void expect(List<History> histories, Mode mode) {
    if (pool != null) {
      guesses.forEach(pool::drop);
      guesses.clear();
      histories.forEach(history -> guess(history, mode).ifPresent(guesses::add));
      modeOfGuesses = mode;
      pool.hurry(guesses);
    }
  }

  private Optional<Job> guess(History history, Mode mode) {
    return poolFor(history)
        .map(playing -> playing.submit(history, own -> own.playInCompany(history, mode)));
  }

  @Override
  public Trace play(History history, Mode mode) {
    Optional<Job> guessed =
        guesses.stream()
            .filter(job -> mode == modeOfGuesses && job.history().equals(history))
            .findFirst();
    guessed.ifPresent(guesses::remove);
    return guessed
        .or(() -> guess(history, mode))
        .flatMap(this::await)
        .map(Played::trace)
        .orElseGet(() -> alone(() -> executor.play(history, mode)));
  }

  /** From now on, one history plays at a time. */
  @Override
  public void close() {
    isClosed = true;
    dropThePool();
  }

  private void dropThePool() {
    if (pool != null) {
      pool.close();
    }
    pool = null;
    ahead.clear();
    followedUp.clear();
    guesses.clear();
  }
}
