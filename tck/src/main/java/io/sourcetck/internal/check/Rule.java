package io.sourcetck.internal.check;

import io.sourcetck.internal.plan.Capability;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.CoverageArea;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The rules that traces can judge. All that is known of one stands in its row of the catalogue. */
public enum Rule {
  OFFSET_MONOTONIC,
  OFFSET_COVERS_AVAILABLE,
  OFFSET_EMPTY_STORE,
  OFFSET_NONE_ONLY_BEFORE_DATA,
  OFFSET_IDLE_STABLE,
  OFFSET_LOG_SAFE,
  OFFSET_VALUE_SEMANTICS,
  OFFSET_SERIALIZED,
  BATCH_EXACT_RANGE,
  BATCH_NONE_START,
  BATCH_REPEATABLE,
  BATCH_AFTER_RESTART,
  BATCH_ON_ANOTHER_NODE,
  BATCH_EMPTY_FOR_EQUAL_OFFSETS,
  BATCH_EMPTY_FOR_EQUIVALENT_OFFSETS,
  BATCH_MATCHES_SCHEMA,
  BATCH_IS_STREAMING,
  BATCH_NEEDS_NO_EVALUATION,
  COMMIT_BOUNDS,
  COMMIT_REPEATABLE,
  STOP_RELEASES,
  INSTANCES_ISOLATED,
  START_POSITION_FIXED,
  LIMIT_CHANGES_ONLY_SIZE,
  AVAILABLE_NOW_COMPLETES,
  PARTITIONS_MAY_GROW,
  RETENTION_OF_COMMITTED,
  RETENTION_OF_UNREAD,
  OUTAGE_IS_EXACT_OR_FAILS,
  QUERY_EXACTLY_ONCE,
  V2_INITIAL_OFFSET_REPEATABLE,
  V2_OFFSET_ROUND_TRIP,
  V2_PLAN_REPEATABLE,
  V2_TASKS_SERIALIZABLE,
  V2_READERS_CLOSE,
  V2_COLUMNAR_READS,
  AVAILABLE_NOW_FALLBACK,
  LIMIT_IS_OBEYED,
  READERS_INDEPENDENT,
  QUERIES_INDEPENDENT,
  BATCH_PRUNED_AND_FILTERED,
  METRICS_ARE_SAFE,
  INTERRUPT_IS_SAFE,
  METADATA_ON_ANY_FILE_SYSTEM,
  METADATA_CRASH_SAFE,
  TRANSACTIONS_ARE_EXACT,
  APPENDS_MAY_OVERLAP,
  VALUES_MATCH_THE_STORE,
  EXPLICIT_START_IS_EXACT,
  ZONE_CHANGES_NOTHING,
  CHANGES_ARE_EXACT,
  SCHEMA_CHANGES_ARE_SAFE,
  PARTITIONS_MAY_END,
  AT_LEAST_ONCE_LOSES_NOTHING,
  AT_LEAST_ONCE_RESTARTS,
  AT_LEAST_ONCE_ACKS_AT_COMMIT,
  INTERRUPT_STOPS_CLEANLY,
  COMMIT_AFTER_STOP_IS_SAFE,
  V2_METADATA_COLUMNS,
  CHANGELOG_KEEPS_ITS_CONTRACT,
  RETENTION_BEFORE_THE_START,
  IO_FAILURE_IS_EXACT_OR_FAILS,
  STALE_READ_IS_EXACT_OR_FAILS,
  POSITIONS_MAY_HAVE_GAPS,
  METADATA_USES_SESSION_SETTINGS,
  TASKS_RUN_ON_EXECUTORS,
  CLOCK_MAY_BE_BEHIND,
  KILL_IS_SURVIVED,
  KILL_LEAVES_NOTHING,
  UPGRADE_IS_EXACT,
  DOWNGRADE_IS_EXACT;

  /** Empty for a code hint, and for an id that no catalogue has. */
  public static Optional<Rule> withId(String id) {
    return Arrays.stream(values()).filter(rule -> rule.id().equals(id)).findFirst();
  }

  /** The id in the catalogue. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public CoverageArea area() {
    return row().rule().area();
  }

  /** Whether it holds a range to fixed rows, which an at-least-once source does not promise. */
  public boolean isAboutReplays() {
    return row().aboutReplays();
  }

  /** The rule that judges an at-least-once source in this one's place. */
  public Rule forAtLeastOnce() {
    return isAboutReplays() ? AT_LEAST_ONCE_LOSES_NOTHING : this;
  }

  /** What the rule needs and the subject lacks. The rule applies if that is nothing. */
  public List<Capability> lackingIn(Set<Capability> capabilities) {
    if (row().aboutJvmCode()
        && capabilities.contains(Capability.PYTHON)
        && !capabilities.contains(Capability.JVM_CODE)) {
      return List.of(Capability.JVM_CODE);
    }
    return row().needs().stream()
        .map(Capability::valueOf)
        .filter(need -> !capabilities.contains(need))
        .toList();
  }

  private Catalogue.Entry row() {
    return Catalogue.latest().entry(id());
  }
}
