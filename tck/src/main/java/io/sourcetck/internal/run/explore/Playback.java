package io.sourcetck.internal.run.explore;

import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.diagnose.KnownFaults;
import io.sourcetck.internal.execute.HistoryExecutor;
import io.sourcetck.internal.execute.context.Discoveries;
import io.sourcetck.internal.execute.context.WaitPolicy.Mode;
import io.sourcetck.internal.execute.guard.Stopwatch;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.TransactionsHeld;
import io.sourcetck.internal.trace.Trace;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the trace of each history, and makes sure of one that could be the doing of haste: of a
 * short wait, or of several histories at once.
 */
final class Playback implements AutoCloseable {
  private static final int MOST_FAILURES_FROM_COMPANY = 3;
  private static final int REPLAYS_OF_A_RARE_FAILURE = 10;

  final Lookahead lookahead;
  private final HistoryExecutor executor;
  private final KnownFaults known;
  private int faultsSoFar;
  private int failuresFromCompany;
  private @Nullable Trace failedSideBySide;
  private Duration longestHold = Duration.ZERO;

  // What the known faults ask for, in a form that the pool's threads may read.
  private volatile Mode mode = Mode.FULL;
  private volatile boolean looksBack = true;

  Playback(
      HistoryExecutor executor,
      boolean fixturesAreIndependent,
      Discoveries discoveries,
      KnownFaults known,
      Stopwatch stopwatch,
      Function<Trace, List<History>> likelyNext) {
    this.executor = executor;
    this.known = known;
    this.lookahead =
        new Lookahead(
            executor,
            fixturesAreIndependent,
            discoveries,
            stopwatch,
            (own, history) -> own.playInCompany(asPlayed(history), mode),
            likelyNext);
  }

  /** Lets a pool play these ahead, if there is one. */
  void playAhead(List<History> histories) {
    followKnownFaults();
    lookahead.plan(histories);
  }

  /**
   * @param needsTheStore whether no other history may play beside it
   */
  Played playPlanned(History history, boolean needsTheStore) {
    Played played = needsTheStore ? playAlone(history) : play(history);
    played
        .trace()
        .all(TransactionsHeld.class)
        .forEach(held -> longestHold = Collections.max(List.of(longestHold, held.time())));
    return played;
  }

  /** A failure that no known fault explains counts only once it has been seen alone. */
  Played play(History history) {
    Optional<Played> ahead = fromThePool(history);
    if (ahead.isEmpty()) {
      return playAlone(history);
    }
    Trace trace = ahead.get().trace();
    if (trace.all(Failed.class).anyMatch(failed -> failed.failure().hung())) {
      lookahead.close(); // Only one executor can learn where a source hangs.
      return playAlone(history);
    } else if (!hasNewFailure(ahead.get())) {
      return ahead.get();
    }
    Played alone =
        restsOnANewTimeout(trace)
            ? playAlone(asPlayed(history), Mode.CONFIRMING)
            : playAlone(history);
    return failsForCertain(ahead.get()) && !hasNewFailure(alone)
        ? afterAFailureInCompany(trace, history).orElse(alone)
        : alone;
  }

  /**
   * The company may be to blame, or the fault may be rare. Where histories are cheap, it gets more
   * chances to show alone: in replays, and in all the rest of the run.
   */
  private Optional<Played> afterAFailureInCompany(Trace failed, History history) {
    failedSideBySide = failed;
    boolean isCheap = lookahead.width() == 1;
    if (isCheap || ++failuresFromCompany == MOST_FAILURES_FROM_COMPANY) {
      lookahead.close();
    }
    return Stream.generate(() -> playAlone(history))
        .limit(isCheap ? REPLAYS_OF_A_RARE_FAILURE : 0)
        .filter(this::hasNewFailure)
        .findFirst();
  }

  private boolean hasNewFailure(Played played) {
    return known.firstUnexplained(played.trace()).isPresent();
  }

  private Optional<Played> fromThePool(History history) {
    followKnownFaults();
    return lookahead
        .take(history)
        .filter(played -> played.trace().history().equals(asPlayed(history)));
  }

  /** The other histories may have caused a delay. */
  private boolean failsForCertain(Played played) {
    return known
        .firstUnexplained(played.trace())
        .filter(seen -> !seen.restsOnATimeout() && seen.symptom() != Symptom.HUNG)
        .isPresent();
  }

  boolean storeIsLate() {
    return !executor.lag().isZero();
  }

  /** Whether the source has since shown a delay that comes near the longest transaction. */
  boolean heldTooBriefly() {
    return executor.outgrows(longestHold);
  }

  /** A trace from the pool whose failure may be one that playing alone never shows. */
  Optional<Trace> failedSideBySide() {
    return Optional.ofNullable(failedSideBySide);
  }

  /** A timeout counts only after the whole deadline, so one from a shorter wait is played again. */
  Played playAlone(History planned) {
    followKnownFaults();
    History history = asPlayed(planned);
    Played played = playAlone(history, mode);
    boolean waitedLess =
        mode == Mode.BRIEF || !Collections.disjoint(history.steps(), Steps.RUNS_TO_ITS_END);
    return waitedLess && restsOnANewTimeout(played.trace())
        ? playAlone(history, Mode.CONFIRMING)
        : played;
  }

  Played playAlone(History history, Mode patience) {
    return lookahead.alone(() -> Played.timing(() -> executor.play(history, patience)));
  }

  private boolean restsOnANewTimeout(Trace trace) {
    return known.anomaliesIn(trace).independent().stream()
        .anyMatch(seen -> seen.restsOnATimeout() && known.suspectFor(seen).isEmpty());
  }

  private void followKnownFaults() {
    if (faultsSoFar != known.all().size()) {
      faultsSoFar = known.all().size();
      lookahead.reconsider();
    }
    mode = known.anyStalls() || storeIsLate() ? Mode.BRIEF : Mode.FULL;
    looksBack = !known.anySpoilsLookingBack();
  }

  private History asPlayed(History planned) {
    return looksBack ? planned : planned.withoutLookingBack();
  }

  @Override
  public void close() {
    lookahead.close();
  }
}
