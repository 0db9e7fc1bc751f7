package io.sourcetck.internal.execute.context;

import io.sourcetck.internal.execute.guard.Stopwatch;
import io.sourcetck.internal.execute.guard.Stopwatch.Account;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Decides how long to wait for something that may come late, such as appended records. */
public final class WaitPolicy {
  /**
   * The first wait that runs out in a run lasts this many deadlines, since it blames the source.
   */
  public static final int DEADLINES_TO_BE_SURE = 6;

  private static final long BRIEF_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
  private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int FEWEST_RETRIES = 2;
  private static final int RETRIES_OF_A_MOMENT = 4;

  /** How sure a timeout has to be. */
  public enum Mode {
    /** Up to the deadline. */
    FULL,
    /** A few times the longest delay seen so far: for shrinking, and once a fault is known. */
    BRIEF,
    /** Up to the deadline, also where there is no condition to wait on. */
    CONFIRMING
  }

  private final long givenDeadlineNanos;
  private final Stopwatch stopwatch;
  private Mode mode = Mode.FULL;
  private volatile long longestDelayNanos;
  private volatile Duration lag = Duration.ZERO;
  private WaitPolicy judge = this;

  /** The longest that tries have missed something that did come in the end. */
  private AtomicLong longestAbsence = new AtomicLong();

  private boolean hasMadeSure;
  private boolean feedIsStill;

  public WaitPolicy(Duration deadline, Stopwatch stopwatch) {
    this.givenDeadlineNanos = deadline.toNanos();
    this.stopwatch = stopwatch;
  }

  /** For a thread whose failures the other plays again. The two share what they learn. */
  void follow(WaitPolicy leader) {
    judge = leader;
    longestAbsence = leader.longestAbsence;
    hasMadeSure = true;
  }

  /** For how long the source has been seen to hold back what was due. */
  public Duration longestAbsence() {
    return Duration.ofNanos(longestAbsence.get());
  }

  /** A store that has proved to be later than the setting allows for gets more time. */
  private long deadlineNanos() {
    return Math.max(givenDeadlineNanos, 2 * longestAbsence.get());
  }

  public void setMode(Mode mode) {
    this.mode = mode;
  }

  public boolean neverWaited() {
    return delayNanos() == 0;
  }

  /**
   * How long the store takes to show a change. Zero unless an experiment has shown that waiting
   * helps.
   */
  public Duration lag() {
    return judge.lag;
  }

  public void setLag(Duration measured) {
    lag = measured;
  }

  private long delayNanos() {
    return Math.max(lag().toNanos(), Math.max(longestDelayNanos, judge.longestDelayNanos));
  }

  /** A read-only feed that stood still once is not waited for again. */
  public void giveUpOnFeed() {
    feedIsStill = true;
  }

  /** A wait for something that has been due since the given {@code System.nanoTime()}. */
  public Wait since(long dueNanos) {
    if (mode == Mode.BRIEF || feedIsStill) {
      return briefly(dueNanos);
    }
    long toBeSure = hasMadeSure ? 0 : DEADLINES_TO_BE_SURE * givenDeadlineNanos;
    return new Wait(dueNanos, Math.max(deadlineNanos(), toBeSure));
  }

  /** The same for a feed that nobody writes to, and that is not at fault if nothing comes. */
  public Wait hopingSince(long dueNanos) {
    hasMadeSure = true;
    return since(dueNanos);
  }

  public Wait briefly(long dueNanos) {
    // A lag is the longest delay of an experiment, and has its margin already.
    int delays = lag().isZero() ? 3 : 2;
    return new Wait(dueNanos, Math.min(deadlineNanos(), delays * delayNanos() + BRIEF_NANOS));
  }

  /** Waits until what was appended must be visible, for a trigger that looks only once. */
  public void untilVisible(long appendedNanos) {
    long usual = lag().isZero() ? 2 * delayNanos() : lag().toNanos();
    letPass(
        mode == Mode.CONFIRMING ? deadlineNanos() : Math.min(deadlineNanos(), usual),
        appendedNanos);
  }

  /** Returns once this much time has passed since the given {@code System.nanoTime()}. */
  public void letPass(long nanos, long sinceNanos) {
    while (System.nanoTime() - sinceNanos < nanos) {
      pause(Math.min(LONGEST_PAUSE_NANOS, nanos - (System.nanoTime() - sinceNanos)));
    }
  }

  private void pause(long nanos) {
    stopwatch.requireTimeLeft();
    stopwatch.charge(
        Account.SOURCE,
        () -> {
          LockSupport.parkNanos(nanos);
          return nanos;
        });
  }

  /** One wait, as a series of tries. */
  public final class Wait {
    private final long dueNanos;
    private final long allowedNanos;
    private int retries;
    private final long beganNanos = System.nanoTime();
    private long thisTryNanos = beganNanos;
    private long lastMissNanos = beganNanos;

    private Wait(long dueNanos, long allowedNanos) {
      this.dueNanos = dueNanos;
      this.allowedNanos = allowedNanos;
    }

    /**
     * Pauses, and says whether to try again. The last try begins after the deadline, so that a
     * stalled machine is never mistaken for a stalled source.
     */
    public boolean again() {
      if (thisTryNanos - dueNanos > allowedNanos && retries >= FEWEST_RETRIES) {
        hasMadeSure |= allowedNanos >= DEADLINES_TO_BE_SURE * givenDeadlineNanos;
        return false;
      }
      pause(
          Math.min(
              LONGEST_PAUSE_NANOS, TimeUnit.MILLISECONDS.toNanos(1L << Math.min(retries++, 10))));
      missed();
      return true;
    }

    /** Notes a try that did not find it. The next one begins now. */
    public void missed() {
      lastMissNanos = thisTryNanos;
      thisTryNanos = System.nanoTime();
    }

    /** Whether more than a moment has gone by, which a brief wait on a prompt store never sees. */
    public boolean hasDraggedOn() {
      return retries > RETRIES_OF_A_MOMENT;
    }

    public void succeeded() {
      longestAbsence.accumulateAndGet(lastMissNanos - beganNanos, Math::max);
      if (retries > 0) {
        longestDelayNanos = Math.max(longestDelayNanos, System.nanoTime() - dueNanos);
      }
    }

    /** Tries until the condition holds, and says whether it did. */
    public boolean until(BooleanSupplier condition) {
      while (!condition.getAsBoolean()) {
        if (!again()) {
          return false;
        }
      }
      succeeded();
      return true;
    }
  }
}
