package io.sourcetck.internal.plan;

import java.util.Optional;

/** Where a real query runs. Replay files store these names. */
public enum Host {
  THIS_JVM,
  ANOTHER_DRIVER,
  /** Another driver, whose clock is behind. */
  SLOW_CLOCK,
  /** A JVM that has the earlier release of the connector. */
  EARLIER_RELEASE;

  /** How far the slow clock is behind. */
  public static final int SECONDS_BEHIND = 60;

  public Optional<Capability> needs() {
    return switch (this) {
      case THIS_JVM -> Optional.empty();
      case ANOTHER_DRIVER, SLOW_CLOCK -> Optional.of(Capability.OTHER_DRIVER);
      case EARLIER_RELEASE -> Optional.of(Capability.EARLIER_RELEASE);
    };
  }
}
