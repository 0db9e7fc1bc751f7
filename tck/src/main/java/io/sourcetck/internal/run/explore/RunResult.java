package io.sourcetck.internal.run.explore;

import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.diagnose.Diagnosis;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.report.Connector;
import io.sourcetck.report.Effort;
import io.sourcetck.report.Reach;
import io.sourcetck.report.Situations;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a report is made from.
 *
 * @param faults by id; those that Spark is known to run into come first
 * @param ruledOut why a capability is lacking, or was of no use
 * @param options every option and Spark setting that the run saw, for the secrets among them
 */
public record RunResult(
    Map<String, Diagnosis> faults,
    Map<Rule, RuleEvidence> evidence,
    Set<Capability> capabilities,
    Map<Capability, String> ruledOut,
    boolean readOnly,
    Map<String, String> options,
    Effort effort,
    @Nullable Reach reach,
    @Nullable Situations situations,
    @Nullable Connector connector) {

  /** The result of a run that has not begun. */
  public static final RunResult NONE =
      new RunResult(
          Map.of(),
          Map.of(),
          Set.of(),
          Map.of(),
          false,
          Map.of(),
          new Effort(0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
          null,
          null,
          null);

  public RunResult {
    faults = Collections.unmodifiableMap(new LinkedHashMap<>(faults));
    evidence = Map.copyOf(evidence);
    capabilities = Set.copyOf(capabilities);
    ruledOut = Map.copyOf(ruledOut);
    options = Map.copyOf(options);
  }

  public RuleEvidence evidenceFor(Rule rule) {
    return evidence.getOrDefault(rule, new RuleEvidence(0, 0, null, "", null));
  }

  /** The ids of one rule's faults. */
  public List<String> faultsUnder(Rule rule) {
    return faults.entrySet().stream()
        .filter(fault -> fault.getValue().rule() == rule)
        .map(Map.Entry::getKey)
        .toList();
  }
}
