package io.sourcetck.internal.execute.trouble;

import io.sourcetck.internal.plan.Trouble;
import java.time.Duration;

/** Hears of the calls on their way to one store, from any thread. */
public interface Tap {
  /** No trouble lasts longer, since a source is right to try again until its store answers. */
  Duration LONGEST_TROUBLE = Duration.ofSeconds(2);

  /**
   * Says whether this call meets the trouble.
   *
   * @param what tells a timeline what then happens
   */
  boolean strikes(Trouble trouble, String what);
}
