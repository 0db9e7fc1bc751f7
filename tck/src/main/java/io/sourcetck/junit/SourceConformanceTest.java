package io.sourcetck.junit;

import io.sourcetck.SourceSubject;
import io.sourcetck.internal.jupiter.SharedRun;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Extend this and implement {@link #newFixture} to get one test for each rule, named as its id is
 * in camel case.
 *
 * <p>The histories are played once, when the first test needs them, so {@code @BeforeAll} can start
 * a broker. A rule that is waived, not applicable or blocked by another's failure is skipped with
 * its reason.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
public abstract class SourceConformanceTest implements SourceSubject {
  @RegisterExtension final SharedRun run = new SharedRun(this);

  /** For subclasses. */
  protected SourceConformanceTest() {}

  @Test
  @DisplayName("offset-monotonic")
  public final void offsetMonotonic() {
    run.check("offset-monotonic");
  }

  @Test
  @DisplayName("offset-covers-available")
  public final void offsetCoversAvailable() {
    run.check("offset-covers-available");
  }

  @Test
  @DisplayName("offset-empty-store")
  public final void offsetEmptyStore() {
    run.check("offset-empty-store");
  }

  @Test
  @DisplayName("offset-none-only-before-data")
  public final void offsetNoneOnlyBeforeData() {
    run.check("offset-none-only-before-data");
  }

  @Test
  @DisplayName("offset-idle-stable")
  public final void offsetIdleStable() {
    run.check("offset-idle-stable");
  }

  @Test
  @DisplayName("offset-log-safe")
  public final void offsetLogSafe() {
    run.check("offset-log-safe");
  }

  @Test
  @DisplayName("offset-value-semantics")
  public final void offsetValueSemantics() {
    run.check("offset-value-semantics");
  }

  @Test
  @DisplayName("offset-serialized")
  public final void offsetSerialized() {
    run.check("offset-serialized");
  }

  @Test
  @DisplayName("batch-exact-range")
  public final void batchExactRange() {
    run.check("batch-exact-range");
  }

  @Test
  @DisplayName("batch-none-start")
  public final void batchNoneStart() {
    run.check("batch-none-start");
  }

  @Test
  @DisplayName("batch-repeatable")
  public final void batchRepeatable() {
    run.check("batch-repeatable");
  }

  @Test
  @DisplayName("batch-after-restart")
  public final void batchAfterRestart() {
    run.check("batch-after-restart");
  }

  @Test
  @DisplayName("batch-on-another-node")
  public final void batchOnAnotherNode() {
    run.check("batch-on-another-node");
  }

  @Test
  @DisplayName("batch-empty-for-equal-offsets")
  public final void batchEmptyForEqualOffsets() {
    run.check("batch-empty-for-equal-offsets");
  }

  @Test
  @DisplayName("batch-empty-for-equivalent-offsets")
  public final void batchEmptyForEquivalentOffsets() {
    run.check("batch-empty-for-equivalent-offsets");
  }

  @Test
  @DisplayName("batch-matches-schema")
  public final void batchMatchesSchema() {
    run.check("batch-matches-schema");
  }

  @Test
  @DisplayName("batch-is-streaming")
  public final void batchIsStreaming() {
    run.check("batch-is-streaming");
  }

  @Test
  @DisplayName("batch-needs-no-evaluation")
  public final void batchNeedsNoEvaluation() {
    run.check("batch-needs-no-evaluation");
  }

  @Test
  @DisplayName("commit-bounds")
  public final void commitBounds() {
    run.check("commit-bounds");
  }

  @Test
  @DisplayName("commit-repeatable")
  public final void commitRepeatable() {
    run.check("commit-repeatable");
  }

  @Test
  @DisplayName("stop-releases")
  public final void stopReleases() {
    run.check("stop-releases");
  }

  @Test
  @DisplayName("instances-isolated")
  public final void instancesIsolated() {
    run.check("instances-isolated");
  }

  @Test
  @DisplayName("start-position-fixed")
  public final void startPositionFixed() {
    run.check("start-position-fixed");
  }

  @Test
  @DisplayName("limit-changes-only-size")
  public final void limitChangesOnlySize() {
    run.check("limit-changes-only-size");
  }

  @Test
  @DisplayName("available-now-completes")
  public final void availableNowCompletes() {
    run.check("available-now-completes");
  }

  @Test
  @DisplayName("partitions-may-grow")
  public final void partitionsMayGrow() {
    run.check("partitions-may-grow");
  }

  @Test
  @DisplayName("retention-of-committed")
  public final void retentionOfCommitted() {
    run.check("retention-of-committed");
  }

  @Test
  @DisplayName("retention-of-unread")
  public final void retentionOfUnread() {
    run.check("retention-of-unread");
  }

  @Test
  @DisplayName("retention-before-the-start")
  public final void retentionBeforeTheStart() {
    run.check("retention-before-the-start");
  }

  @Test
  @DisplayName("outage-is-exact-or-fails")
  public final void outageIsExactOrFails() {
    run.check("outage-is-exact-or-fails");
  }

  @Test
  @DisplayName("query-exactly-once")
  public final void queryExactlyOnce() {
    run.check("query-exactly-once");
  }

  @Test
  @DisplayName("v2-initial-offset-repeatable")
  public final void v2InitialOffsetRepeatable() {
    run.check("v2-initial-offset-repeatable");
  }

  @Test
  @DisplayName("v2-offset-round-trip")
  public final void v2OffsetRoundTrip() {
    run.check("v2-offset-round-trip");
  }

  @Test
  @DisplayName("v2-plan-repeatable")
  public final void v2PlanRepeatable() {
    run.check("v2-plan-repeatable");
  }

  @Test
  @DisplayName("v2-tasks-serializable")
  public final void v2TasksSerializable() {
    run.check("v2-tasks-serializable");
  }

  @Test
  @DisplayName("v2-readers-close")
  public final void v2ReadersClose() {
    run.check("v2-readers-close");
  }

  @Test
  @DisplayName("v2-columnar-reads")
  public final void v2ColumnarReads() {
    run.check("v2-columnar-reads");
  }

  @Test
  @DisplayName("code-offset-cast")
  public final void codeOffsetCast() {
    run.check("code-offset-cast");
  }

  @Test
  @DisplayName("code-moved-class")
  public final void codeMovedClass() {
    run.check("code-moved-class");
  }

  @Test
  @DisplayName("code-clock-in-batch")
  public final void codeClockInBatch() {
    run.check("code-clock-in-batch");
  }

  @Test
  @DisplayName("code-static-state")
  public final void codeStaticState() {
    run.check("code-static-state");
  }

  @Test
  @DisplayName("code-mutable-offset")
  public final void codeMutableOffset() {
    run.check("code-mutable-offset");
  }

  @Test
  @DisplayName("available-now-fallback")
  public final void availableNowFallback() {
    run.check("available-now-fallback");
  }

  @Test
  @DisplayName("limit-is-obeyed")
  public final void limitIsObeyed() {
    run.check("limit-is-obeyed");
  }

  @Test
  @DisplayName("readers-independent")
  public final void readersIndependent() {
    run.check("readers-independent");
  }

  @Test
  @DisplayName("queries-independent")
  public final void queriesIndependent() {
    run.check("queries-independent");
  }

  @Test
  @DisplayName("batch-pruned-and-filtered")
  public final void batchPrunedAndFiltered() {
    run.check("batch-pruned-and-filtered");
  }

  @Test
  @DisplayName("metrics-are-safe")
  public final void metricsAreSafe() {
    run.check("metrics-are-safe");
  }

  @Test
  @DisplayName("interrupt-is-safe")
  public final void interruptIsSafe() {
    run.check("interrupt-is-safe");
  }

  @Test
  @DisplayName("metadata-on-any-file-system")
  public final void metadataOnAnyFileSystem() {
    run.check("metadata-on-any-file-system");
  }

  @Test
  @DisplayName("metadata-crash-safe")
  public final void metadataCrashSafe() {
    run.check("metadata-crash-safe");
  }

  @Test
  @DisplayName("transactions-are-exact")
  public final void transactionsAreExact() {
    run.check("transactions-are-exact");
  }

  @Test
  @DisplayName("appends-may-overlap")
  public final void appendsMayOverlap() {
    run.check("appends-may-overlap");
  }

  @Test
  @DisplayName("values-match-the-store")
  public final void valuesMatchTheStore() {
    run.check("values-match-the-store");
  }

  @Test
  @DisplayName("explicit-start-is-exact")
  public final void explicitStartIsExact() {
    run.check("explicit-start-is-exact");
  }

  @Test
  @DisplayName("zone-changes-nothing")
  public final void zoneChangesNothing() {
    run.check("zone-changes-nothing");
  }

  @Test
  @DisplayName("changes-are-exact")
  public final void changesAreExact() {
    run.check("changes-are-exact");
  }

  @Test
  @DisplayName("schema-changes-are-safe")
  public final void schemaChangesAreSafe() {
    run.check("schema-changes-are-safe");
  }

  @Test
  @DisplayName("partitions-may-end")
  public final void partitionsMayEnd() {
    run.check("partitions-may-end");
  }

  @Test
  @DisplayName("at-least-once-loses-nothing")
  public final void atLeastOnceLosesNothing() {
    run.check("at-least-once-loses-nothing");
  }

  @Test
  @DisplayName("at-least-once-restarts")
  public final void atLeastOnceRestarts() {
    run.check("at-least-once-restarts");
  }

  @Test
  @DisplayName("at-least-once-acks-at-commit")
  public final void atLeastOnceAcksAtCommit() {
    run.check("at-least-once-acks-at-commit");
  }

  @Test
  @DisplayName("interrupt-stops-cleanly")
  public final void interruptStopsCleanly() {
    run.check("interrupt-stops-cleanly");
  }

  @Test
  @DisplayName("commit-after-stop-is-safe")
  public final void commitAfterStopIsSafe() {
    run.check("commit-after-stop-is-safe");
  }

  @Test
  @DisplayName("v2-metadata-columns")
  public final void v2MetadataColumns() {
    run.check("v2-metadata-columns");
  }

  @Test
  @DisplayName("changelog-keeps-its-contract")
  public final void changelogKeepsItsContract() {
    run.check("changelog-keeps-its-contract");
  }

  @Test
  @DisplayName("io-failure-is-exact-or-fails")
  public final void ioFailureIsExactOrFails() {
    run.check("io-failure-is-exact-or-fails");
  }

  @Test
  @DisplayName("stale-read-is-exact-or-fails")
  public final void staleReadIsExactOrFails() {
    run.check("stale-read-is-exact-or-fails");
  }

  @Test
  @DisplayName("positions-may-have-gaps")
  public final void positionsMayHaveGaps() {
    run.check("positions-may-have-gaps");
  }

  @Test
  @DisplayName("metadata-uses-session-settings")
  public final void metadataUsesSessionSettings() {
    run.check("metadata-uses-session-settings");
  }

  @Test
  @DisplayName("tasks-run-on-executors")
  public final void tasksRunOnExecutors() {
    run.check("tasks-run-on-executors");
  }

  @Test
  @DisplayName("clock-may-be-behind")
  public final void clockMayBeBehind() {
    run.check("clock-may-be-behind");
  }

  @Test
  @DisplayName("kill-is-survived")
  public final void killIsSurvived() {
    run.check("kill-is-survived");
  }

  @Test
  @DisplayName("kill-leaves-nothing")
  public final void killLeavesNothing() {
    run.check("kill-leaves-nothing");
  }

  @Test
  @DisplayName("upgrade-is-exact")
  public final void upgradeIsExact() {
    run.check("upgrade-is-exact");
  }

  @Test
  @DisplayName("downgrade-is-exact")
  public final void downgradeIsExact() {
    run.check("downgrade-is-exact");
  }
}
