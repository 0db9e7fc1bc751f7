package io.sourcetck.internal.config;

import static java.util.Objects.requireNonNull;

import io.sourcetck.SourceApi;
import io.sourcetck.SourceSubject;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run: a subject under one option set and one API.
 *
 * @param name unique, and the name of the report's folder
 */
public record Target(
    String name, SourceSubject subject, Config config, @Nullable String optionSet, SourceApi api) {

  public Map<String, String> options() {
    return optionSet == null
        ? Map.of()
        : requireNonNull(config.get(Config.OPTION_SETS).get(optionSet));
  }

  /** The reason for which a rule is waived in this run. */
  public Optional<String> waiverOf(String ruleId) {
    return config.get(Config.WAIVERS).stream()
        .filter(waiver -> waiver.ruleId().equals(ruleId))
        .filter(waiver -> waiver.optionSet() == null || waiver.optionSet().equals(optionSet))
        .map(Waiver::reason)
        .findFirst();
  }
}
