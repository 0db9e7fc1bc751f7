package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.feature.Feature;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the evidence says is wrong in the source's code.
 *
 * @param cure what to do about it; null where the evidence leaves that open
 * @param probed whether an experiment of its own has shown the flaw, apart from any failing
 *     history. All that such a flaw explains is one fault.
 */
public record Cause(String text, @Nullable String cure, boolean probed) {
  Cause(String text, @Nullable String cure) {
    this(text, cure, false);
  }

  /** What follows from an anomaly that needs this feature, if anything does. */
  static Optional<Cause> of(Feature feature, Anomaly anomaly, Needs needs) {
    return needs.unproven().contains(feature)
        ? Optional.empty()
        : feature.causeOf(anomaly, needs.all(), Cause::new);
  }
}
