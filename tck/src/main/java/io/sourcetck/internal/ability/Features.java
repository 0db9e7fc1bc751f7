package io.sourcetck.internal.ability;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.feature.Basics;
import io.sourcetck.internal.feature.Checkpoints;
import io.sourcetck.internal.feature.Commits;
import io.sourcetck.internal.feature.Disturbances;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Hosts;
import io.sourcetck.internal.feature.Latest;
import io.sourcetck.internal.feature.Limits;
import io.sourcetck.internal.feature.Neighbours;
import io.sourcetck.internal.feature.Offsets;
import io.sourcetck.internal.feature.Reads;
import io.sourcetck.internal.feature.Restarts;
import io.sourcetck.internal.feature.Stops;
import io.sourcetck.internal.feature.Tasks;
import io.sourcetck.internal.feature.Triggers;
import java.util.List;

/** The one list of features, with those of the abilities among them. */
public final class Features {
  /**
   * From the most particular to the most general. Features are taken away in this order, and the
   * first that a fault needs names its rule. Examples play in the opposite order.
   */
  public static final List<Feature> ALL =
      List.of(
          ConcurrentAppendsAbility.CONCURRENT_APPEND,
          TransactionsAbility.TRANSACTION,
          TransactionsAbility.HELD_TRANSACTION,
          SchemaChangesAbility.SCHEMA_CHANGE,
          ChangesAbility.DELETE,
          ChangesAbility.CHANGE,
          ReshardingAbility.REMOVED_PARTITION,
          ReshardingAbility.CLOSED_PARTITION,
          ExplicitStartAbility.EXPLICIT_START,
          Hosts.DOWNGRADE,
          Hosts.UPGRADE,
          Hosts.DEATH,
          Hosts.SLOW_CLOCK,
          Restarts.OTHER_ZONE,
          Hosts.EXECUTOR,
          Triggers.AVAILABLE_NOW,
          Triggers.UNSUPPORTED_AVAILABLE_NOW,
          Triggers.ONE_BATCH,
          Triggers.REAL_QUERY,
          Restarts.ANOTHER_NODE,
          Restarts.SAME_DATAFRAME,
          Neighbours.SECOND_QUERY,
          Neighbours.SECOND_STORE,
          Checkpoints.METADATA_CRASH,
          Checkpoints.SESSION_FILE_SYSTEM,
          Checkpoints.OTHER_FILE_SYSTEM,
          Tasks.METADATA_COLUMNS,
          Stops.LATE_COMMIT,
          Stops.INTERRUPT,
          Tasks.MID_TASK,
          Disturbances.FAILED_IO,
          Disturbances.SHORT_READS,
          Disturbances.BROKEN_CONNECTION,
          StaleReadsAbility.STALE_READS,
          OutagesAbility.OUTAGE,
          RetentionAbility.UNREAD_EXPIRY,
          RetentionAbility.COMMITTED_EXPIRY,
          RetentionAbility.PAST_EXPIRY,
          PartitionsAbility.NEW_PARTITION,
          PositionGapsAbility.POSITION_GAP,
          OperationsAbility.OPERATION,
          CompactionAbility.COMPACTION,
          Limits.LIFTED,
          Limits.LIMIT,
          Latest.LATEST,
          Offsets.REWRITTEN,
          Offsets.EQUAL,
          Commits.ODD_COMMIT,
          Stops.UNFINISHED_BATCH,
          Commits.COMMIT,
          Restarts.RESTART,
          Offsets.SERIALIZED,
          Tasks.PUSH_DOWN,
          Tasks.TWO_READERS,
          Tasks.UNFINISHED_FRAME,
          Reads.OVERLAP,
          Reads.LATE_APPEND,
          Reads.SECOND_PLAN,
          Reads.SECOND_READ,
          Basics.EMPTY_STORE,
          Tasks.COLUMNAR,
          Basics.ID_GAP,
          Basics.FIRST_BATCH,
          Basics.LATER_BATCH,
          Basics.EARLY_POLL,
          Basics.SPACE_IN_A_PATH,
          Basics.CAPITALS);

  private Features() {}

  /** The rule of the first of these features that names one, or else the anomaly's own. */
  public static Rule ruleOf(Anomaly anomaly, List<Feature> features, List<Feature> needs) {
    return ALL.stream()
        .filter(
            feature ->
                anomaly.rule() == null
                    && features.contains(feature)
                    && feature.namesTheRule(anomaly, needs))
        .findFirst()
        .flatMap(Feature::rule)
        .orElse(anomaly.plainRule());
  }
}
