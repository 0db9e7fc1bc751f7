package io.sourcetck.internal.guard;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Splits a run's time between the fixture and the source. What is left is the kit's. */
public final class Stopwatch {

  /** Who is at work. */
  public enum Account {
    KIT,
    FIXTURE,
    SOURCE
  }

  private final long[] nanos = new long[Account.values().length];
  private Account current = Account.KIT;
  private long since = System.nanoTime();

  /** Charges the time of the work to one account. Inner charges are taken out of outer ones. */
  public <T> T charge(Account account, Supplier<T> work) {
    Account outer = switchTo(account);
    try {
      return work.get();
    } finally {
      switchTo(outer);
    }
  }

  public synchronized long millis(Account account) {
    switchTo(current);
    return TimeUnit.NANOSECONDS.toMillis(nanos[account.ordinal()]);
  }

  private synchronized Account switchTo(Account next) {
    long now = System.nanoTime();
    Account previous = current;
    nanos[previous.ordinal()] += now - since;
    since = now;
    current = next;
    return previous;
  }
}
