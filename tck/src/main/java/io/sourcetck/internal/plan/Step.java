package io.sourcetck.internal.plan;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One intent, such as "read what was polled". A step names no offset: the player resolves it
 * against the offset log and skips it where it would be illegal. So any list of steps is a legal
 * history, and the shrinker may delete at will.
 *
 * <p>Replay files store the names of these types, their components and their constants.
 */
public sealed interface Step {

  /** The capability without which this step means nothing. */
  default Optional<Capability> needs() {
    return Optional.empty();
  }

  /** Adds records in one call. */
  record Append(int count) implements Step {
    public static final int MOST = 1_000_000;

    public Append {
      requireCount(count);
    }
  }

  /** Writes records in a transaction, and leaves it open. */
  record Begin(int count) implements Step {
    public Begin {
      requireCount(count);
    }

    @Override
    public Optional<Capability> needs() {
      return Optional.of(Capability.TRANSACTIONS);
    }
  }

  /**
   * Ends an open transaction, if there is one.
   *
   * @param newest whether it is the one that began last, rather than first
   * @param commits whether it commits, rather than rolls back
   */
  record EndTransaction(boolean newest, boolean commits) implements Step {
    @Override
    public Optional<Capability> needs() {
      return Optional.of(Capability.TRANSACTIONS);
    }
  }

  /** Makes this many small appends, each while the source polls or reads. */
  record AppendConcurrently(int appends) implements Step {
    public AppendConcurrently {
      requireCount(appends);
    }

    @Override
    public Optional<Capability> needs() {
      return Optional.of(Capability.CONCURRENT_APPENDS);
    }
  }

  /**
   * Lets the stream begin at one of the records so far. Takes effect only before the first
   * instance.
   *
   * @param skipped how many records the stream is to leave out, of those that were appended since
   *     anything else happened to the store; the newest is never among them
   */
  record StartAt(int skipped) implements Step {
    public StartAt {
      if (skipped < 0) {
        throw new IllegalArgumentException("A start cannot count backwards");
      }
    }

    @Override
    public Optional<Capability> needs() {
      return Optional.of(Capability.EXPLICIT_START);
    }
  }

  private static void requireCount(int count) {
    if (count < 1 || count > Append.MOST) {
      throw new IllegalArgumentException(
          "An append takes 1 to " + Append.MOST + " records: " + count);
    }
  }

  /** Requests the range from the last batch to the newest offset. */
  record Read(Evaluation evaluation) implements Step {}

  /** One trigger as the engine runs it: poll, then commit the last batch if asked, then read. */
  record Batch(boolean commit, Evaluation evaluation) implements Step {}

  /**
   * Requests any range above the last commit.
   *
   * @param back how many offsets before the newest the range ends
   * @param span how many offsets it spans; 0 gives {@code (x, x]}
   */
  record Reread(int back, int span, Spelling start, Spelling end, Evaluation evaluation)
      implements Step {
    /** A span that reaches back to the last commit, or to None. */
    public static final int ALL = 1_000_000;

    public Reread {
      if (back < 0 || span < 0) {
        throw new IllegalArgumentException("A range cannot count backwards");
      }
    }
  }

  /** Commits what has been requested so far. */
  record Commit(CommitStyle style, Spelling spelling) implements Step {}

  /**
   * Ends the instance, if there is one, and starts another.
   *
   * @param crash whether the metadata goes back to how it was before {@code stop()}
   * @param logsPending whether an offset that was polled but not yet read reaches the log first
   * @param recovery what becomes of the frame of the last logged batch
   */
  record Restart(boolean crash, boolean logsPending, Evaluation recovery) implements Step {}

  /**
   * Ends the instance and leaves the query down. The next step that needs the source starts it, and
   * runs the last logged batch again.
   */
  record Stop(boolean crash, boolean logsPending) implements Step {}

  /** One trigger, during which {@code query.stop()} interrupts this call. */
  record Interrupt(InterruptedCall call) implements Step {
    @Override
    public Optional<Capability> needs() {
      return Optional.of(Capability.FED);
    }
  }

  /** The process will die at this one of the source's writes to its metadata, counted from 1. */
  record CrashAtWrite(int write) implements Step {
    @Override
    public Optional<Capability> needs() {
      return Optional.of(Capability.LOCAL_TASKS);
    }
  }

  /** Runs one of the fixture's own operations. */
  record Operate(String name) implements Step {
    /** Stands for each of them, in scenarios that are written before the names are known. */
    public static final Operate EACH = new Operate("");

    @Override
    public Optional<Capability> needs() {
      return Optional.of(Capability.OPERATIONS);
    }
  }

  /** Restarts with another read limit, as a user does who changes the option or the trigger. */
  record Limit(LimitSize size) implements Step {
    @Override
    public Optional<Capability> needs() {
      return Optional.of(
          size == LimitSize.ALL_AVAILABLE ? Capability.ADMISSION_CONTROL : Capability.LIMIT_OPTION);
    }
  }

  /** Uses up positions of the store without records. */
  record SkipPositions(int count) implements Step {
    public SkipPositions {
      if (count < 1) {
        throw new IllegalArgumentException("A gap takes at least one position: " + count);
      }
    }

    @Override
    public Optional<Capability> needs() {
      return Optional.of(Capability.POSITION_GAPS);
    }
  }

  /**
   * Makes trouble on the way to the store, until {@code END_TROUBLE}, a drain or a change.
   *
   * @param nth which of the calls that can meet it does, from 1; 0 for all
   */
  record Disturb(Trouble trouble, int nth) implements Step {
    public Disturb {
      if (nth < 0) {
        throw new IllegalArgumentException("Calls cannot be counted backwards");
      }
    }

    @Override
    public Optional<Capability> needs() {
      return Optional.of(trouble.route());
    }
  }

  /** Stops a real query cleanly, and lets the next ones run there, on the same checkpoint. */
  record RunOn(Host host) implements Step {
    @Override
    public Optional<Capability> needs() {
      return host.needs();
    }
  }

  /** The steps that take no argument. */
  enum Action implements Step {
    POLL(null),
    /** Polls and reads until every record has arrived. */
    DRAIN(null),
    /** Runs the frames that were put off. */
    EVALUATE(null),
    /** What a restart does to the offsets, without the restart: all so far become serialized. */
    SERIALIZE_OFFSETS(null),
    /** Leaves a gap before the next id, so that ids are not positions. */
    SKIP_IDS(null),
    /** Takes effect only before the first instance. */
    START_AT_LATEST(Capability.LATEST),
    ADD_PARTITION(Capability.PARTITIONS),
    CLOSE_PARTITION(Capability.RESHARDING),
    SPLIT_PARTITION(Capability.RESHARDING),
    REMOVE_PARTITION(Capability.RESHARDING),
    /** Updates the live key that was appended first. */
    UPDATE_OLDEST(Capability.CHANGES),
    /** Updates the live key that was appended last. */
    UPDATE_NEWEST(Capability.CHANGES),
    DELETE_OLDEST(Capability.CHANGES),
    DELETE_NEWEST(Capability.CHANGES),
    ADD_COLUMN(Capability.SCHEMA_CHANGES),
    DROP_COLUMN(Capability.SCHEMA_CHANGES),
    RENAME_COLUMN(Capability.SCHEMA_CHANGES),
    WIDEN_TYPE(Capability.SCHEMA_CHANGES),
    EXPIRE_COMMITTED(Capability.RETENTION),
    EXPIRE_UNREAD(Capability.RETENTION),
    /** Expires all but the newest append. Takes effect only before the first instance. */
    EXPIRE_OLDEST(Capability.RETENTION),
    /** Ends the history, and lets a new query show which records the store still offers. */
    PROBE_STORE(Capability.FED),
    COMPACT(Capability.COMPACTION),
    BEGIN_OUTAGE(Capability.OUTAGES),
    END_OUTAGE(Capability.OUTAGES),
    BEGIN_STALE_READS(Capability.STALE_READS),
    /** Ends stale reads, or the trouble of a {@link Disturb}. */
    END_TROUBLE(null),
    /** From here on, the trace lists each call that could meet trouble. */
    WATCH_FILE_CALLS(Capability.FILE_CALLS),
    WATCH_CONNECTIONS(Capability.RELAY),
    /** Kills the JVM of a query that runs in another. */
    KILL(Capability.OTHER_DRIVER),
    /** Feeds and drains a second source on a second store. */
    RUN_NEIGHBOUR(Capability.TWO_STORES),
    /** Replays the log in another JVM, and ends the history. */
    MOVE_TO_ANOTHER_NODE(Capability.ANOTHER_NODE),
    /** Restarts with {@code Trigger.AvailableNow}, and runs until the query ends. */
    RUN_AVAILABLE_NOW(Capability.AVAILABLE_NOW),
    /** The same, for a source that leaves it to Spark to make do. */
    RUN_AVAILABLE_NOW_UNSUPPORTED(Capability.NO_AVAILABLE_NOW),
    /** Restarts with {@code Trigger.Once}. */
    RUN_ONCE(Capability.FED),
    /** The next of those three runs dies once it has logged a new batch. */
    CRASH_IN_NEXT_RUN(Capability.FED),
    /** Drains a second query, with a checkpoint of its own, on the same store. */
    RUN_SECOND_QUERY(Capability.TWO_QUERIES),
    /** From here on, each query starts from the DataFrame that was loaded last. */
    KEEP_DATAFRAME(null),
    /** The next query loads its stream anew, although DataFrames are kept. */
    LOAD_ANEW(null),
    /** Puts the checkpoint on a file system that is not the default one. */
    USE_OTHER_FILE_SYSTEM(Capability.LOCAL_TASKS),
    /** The same, on one that only the session's settings define. */
    USE_SESSION_FILE_SYSTEM(Capability.LOCAL_TASKS),
    /** Restarts with the "latest" option set, or no longer set, once a batch is committed. */
    SWITCH_START(Capability.LATEST_OPTION),
    /** Puts the change of the store in the next step off until a task has read its first row. */
    IN_NEXT_TASK(Capability.CHANGES_IN_A_TASK),
    /** Lets the time of {@code Settings.withTransactionHold} pass, if a transaction is open. */
    HOLD_TRANSACTIONS(Capability.TRANSACTIONS),
    /** The next instances get a session in another time zone, or in the first one again. */
    CHANGE_ZONE(Capability.OTHER_ZONE),
    /** The second JVM gets the time zone, the locale and the charset of the first. */
    KEEP_ZONE(null),
    /** The second JVM runs its tasks itself. */
    KEEP_TASKS(null),
    /** Stops the instance, and then tells it of the commit that its last batch made due. */
    STOP_AND_THEN_COMMIT(Capability.LATE_COMMITS),
    /** The next instances serve a query that selects the table's metadata columns. */
    SELECT_METADATA_COLUMNS(Capability.METADATA_COLUMNS),
    /** The sink of a real query runs its next batch with rows twice, as two actions do. */
    RUN_TWICE_IN_THE_SINK(null),
    /** Gives a real query a watermark, so that no-data batches follow busy ones. */
    USE_WATERMARK(null),
    /** The history plays in a folder that has no space in its name. */
    USE_PLAIN_FOLDER(null),
    /** The folder and the name that the fixture gets have no capital letter. */
    USE_LOWER_CASE(null),
    /** From here on the source is called at once after a change, although its store is late. */
    POLL_EARLY(null);

    private final @Nullable Capability capability;

    Action(@Nullable Capability capability) {
      this.capability = capability;
    }

    @Override
    public Optional<Capability> needs() {
      return Optional.ofNullable(capability);
    }
  }

  /** What becomes of a frame. */
  enum Evaluation {
    NOW,
    NEVER,
    /** At the next {@code EVALUATE} or {@code DRAIN}, unless the source is called before. */
    LATE,
    /** Each task gives up after one row, as a failed attempt does, and then runs again. */
    PARTLY,
    TWICE,
    /** Two tasks read each partition at once, as in a self-union or a speculative attempt. */
    TOGETHER,
    /** Whole, and then with columns pruned and filters pushed down. */
    SLICED
  }

  /** The calls that can be interrupted. */
  enum InterruptedCall {
    POLL,
    GET_BATCH,
    COMMIT
  }

  /** The form in which an offset is handed back to the source. */
  enum Spelling {
    /** The source's own object, while the instance that returned it lives. */
    LIVE,
    SERIALIZED,
    /** Equal as JSON, with other key order and white space. Only used in an empty range. */
    RESPELLED,
    /** In an earlier format that the fixture supplies. */
    OLDER
  }

  /** Which of the offsets that are due get committed. */
  enum CommitStyle {
    EACH,
    NEWEST_ONLY,
    /** The last committed one, once more. */
    AGAIN
  }

  /** The read limits that the kit tries. */
  enum LimitSize {
    ONE,
    THREE,
    LARGEST,
    /** What {@code Trigger.Once} passes. */
    ALL_AVAILABLE
  }
}
