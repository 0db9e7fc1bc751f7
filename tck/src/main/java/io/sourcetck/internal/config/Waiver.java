package io.sourcetck.internal.config;

import io.sourcetck.report.internal.Catalogue;
import org.jspecify.annotations.Nullable;

/** An accepted failure, for one option set or, where that is null, for all. */
public record Waiver(String ruleId, String reason, @Nullable String optionSet) {

  /** Refuses an unknown rule and a blank reason. */
  public Waiver {
    Catalogue.latest().rule(ruleId);
    if (reason == null || reason.isBlank()) {
      throw new IllegalArgumentException(
          "The waiver of " + ruleId + " has a blank reason; say why the failure is accepted");
    }
  }
}
