package io.sourcetck.zoo;

import io.sourcetck.ReadOnlyFixture;
import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Compaction;
import io.sourcetck.ability.ConcurrentAppends;
import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.ExplicitStart;
import io.sourcetck.ability.OlderOffsets;
import io.sourcetck.ability.Operations;
import io.sourcetck.ability.Outages;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.PositionGaps;
import io.sourcetck.ability.Resharding;
import io.sourcetck.ability.ResourceCount;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SchemaChanges;
import io.sourcetck.ability.SharedStore;
import io.sourcetck.ability.StaleReads;
import io.sourcetck.ability.StartPosition;
import io.sourcetck.ability.Transactions;
import java.util.List;

/** What a zoo source's fixture and settings offer the kit, beyond appending. */
enum Feature {
  COMPACTION(Compaction.class),
  CONCURRENT_APPENDS(ConcurrentAppends.class),
  EXPECTED_VALUES(ExpectedValues.class),
  EXPLICIT_START(ExplicitStart.class),
  TRANSACTIONS(Transactions.class),
  APPENDS_ONLY(Changes.class),
  EVERY_CHANGE(Changes.class),
  LATEST_STATE(Changes.class),
  SCHEMA_CHANGES(SchemaChanges.class),
  RESHARDING(Resharding.class),
  /** History expires, but for the newest append, and a new stream still gets every row. */
  TABLE_RETENTION(Retention.class),
  STALE_READS(StaleReads.class),
  POSITION_GAPS(PositionGaps.class),
  /** The one operation lets every link to a page expire. */
  EXPIRING_LINKS(Operations.class),
  /** A {@link LineServer} serves the store, behind the kit's relay. */
  SERVER,
  /** The same class, with {@link EarlierRelease#isThisOne} true, is the earlier release. */
  EARLIER_RELEASE,
  AT_LEAST_ONCE,
  OLDER_OFFSETS(OlderOffsets.class),
  OUTAGES(Outages.class),
  PARTITIONS(Partitions.class),
  RESOURCE_COUNT(ResourceCount.class),
  RETENTION(Retention.class),
  LOSS_TOLERATED(Retention.class),
  STARTS_AT_LATEST(StartPosition.class),
  SHARED_STORE(SharedStore.class),
  READ_ONLY(ReadOnlyFixture.class),
  LIMIT_OPTION,
  LATEST_OPTION,
  ONE_TIME_ZONE,
  /** The store is also saved to a file, which another JVM can read. */
  DURABLE,
  /** The run starts the second JVM, which costs seconds and is otherwise left out. */
  SECOND_JVM,
  /** The standard profile's largest batch would pass the kit's limit on the size of a task. */
  QUICK_PROFILE,
  /** The source has no provider. */
  BARE;

  final List<Class<?>> interfaces;

  Feature(Class<?>... interfaces) {
    this.interfaces = List.of(interfaces);
  }
}
