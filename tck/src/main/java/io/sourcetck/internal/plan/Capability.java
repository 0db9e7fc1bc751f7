package io.sourcetck.internal.plan;

/** Something that a subject turns out to support, and that some steps and rules need. */
public enum Capability {
  FED,
  V1,
  V2,
  /** The stream is a Python data source, behind Spark's V2 wrapper. */
  PYTHON,
  /** The stream's classes are the connector's own. Only a Python source lacks this. */
  JVM_CODE,
  /**
   * The stream plans a range that ends before its last poll, which a simple Python reader's cache
   * refuses.
   */
  OLDER_RANGES,
  ADMISSION_CONTROL,
  /** The stream has a read limit of its own, or an option for one. */
  LIMIT,
  OWN_LIMIT,
  LIMIT_OPTION,

  /** The stream always starts at "latest", or has an option for that. */
  LATEST,
  ALWAYS_LATEST,
  LATEST_OPTION,
  AVAILABLE_NOW,
  /** The source can be fed, and does not support {@code Trigger.AvailableNow}. */
  NO_AVAILABLE_NOW,
  METRICS,
  /** The running Spark may call {@code commit} after {@code stop()}. */
  LATE_COMMITS,
  /** The stream's V2 table implements {@code SupportsMetadataColumns}. */
  METADATA_COLUMNS,
  /** The stream comes from {@code readStream().changes(table)}. */
  CHANGELOG,
  /** Tasks run in the kit's own JVM, where it can pace them and lend them a file system. */
  LOCAL_TASKS,
  /** The store can be changed while a task reads it. */
  CHANGES_IN_A_TASK,
  /** A second query can read the store beside the first. */
  TWO_QUERIES,
  PARTITIONS,
  RETENTION,
  /** The stream is set up to skip records that expire unread. */
  TOLERATED_LOSS,
  COMPACTION,
  OPERATIONS,
  OUTAGES,
  TRANSACTIONS,
  CONCURRENT_APPENDS,
  EXPECTED_VALUES,
  RESOURCE_COUNT,
  EXPLICIT_START,
  CHANGES,
  SCHEMA_CHANGES,
  RESHARDING,
  /** The source promises each record at least once, and no replay. */
  AT_LEAST_ONCE,
  /** A restart may come in another time zone and locale. */
  OTHER_ZONE,
  STALE_READS,
  POSITION_GAPS,
  /** The source reads the fixture's folder through Hadoop's local file system. */
  FILE_CALLS,
  /** The fixture has put the kit's relay in front of its server. */
  RELAY,
  TWO_STORES,
  ANOTHER_NODE,
  /** The second JVM's tasks run in a third. */
  EXECUTOR,
  /** A real query can run in the second JVM. */
  OTHER_DRIVER,
  EARLIER_RELEASE
}
