package io.sourcetck.internal.trace;

import io.sourcetck.ability.Changes.Delivery;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.CommitStyle;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.plan.Trouble;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that happened while a history was played. */
public sealed interface Event {

  /**
   * A write of the ids from first to last began. {@link Appended} or {@link RolledBack} ends it.
   *
   * @param transaction whether it is a transaction, or an append that overlaps the source's calls
   */
  record WriteBegan(long firstId, long lastId, boolean transaction) implements Event {
    public List<Long> ids() {
      return LongStream.rangeClosed(firstId, lastId).boxed().toList();
    }
  }

  /** The fixture gave a transaction up. */
  record RolledBack(WriteBegan write) implements Event {}

  /** The kit kept the transactions open for this long, and did nothing else. */
  record TransactionsHeld(Duration time) implements Event {}

  /** A call of the source seems to wait for the open transactions, so the kit commits them. */
  record CallBlocked() implements Event {}

  /** The stream gets the options that make it begin at this record. */
  record StartChosen(long id) implements Event {}

  /**
   * The next instance runs in another time zone than the first.
   *
   * @param setting a phrase such as "the session time zone Asia/Tokyo"
   */
  record ZoneChanged(String setting) implements Event {}

  /** The fixture appended the ids from first to last, or committed their transaction. */
  record Appended(long firstId, long lastId) implements Event {
    public List<Long> ids() {
      return LongStream.rangeClosed(firstId, lastId).boxed().toList();
    }
  }

  /**
   * The fixture updated or deleted the record {@code id}.
   *
   * @param changeId the id of the new version; or the id under which the row for the delete counts
   */
  record Changed(long id, long changeId, boolean deletes, Delivery delivery) implements Event {
    /** The old record, and the row for a delete. */
    public Stream<Long> idsThatNoSnapshotHolds() {
      return deletes ? Stream.of(id, changeId) : Stream.of(id);
    }
  }

  /** The fixture ran one of its own operations. */
  record Operated(String name) implements Event {}

  /** The fixture has said itself that the records of the last expiry are gone. */
  record ExpiryConfirmed() implements Event {}

  /** The source promises each record at least once. This comes first in a trace, or never. */
  record AtLeastOnceDeclared() implements Event {}

  /**
   * The store was changed in some other way.
   *
   * @param ids the records that were to expire
   */
  record StoreChanged(Action action, Effect effect, List<Long> ids) implements Event {
    public StoreChanged(Action action, Effect effect) {
      this(action, effect, List.of());
    }

    public boolean isOfTheSchema() {
      return effect == Effect.CHANGES_THE_SCHEMA;
    }

    /** Whether the stream may skip its records. */
    public boolean lossTolerated() {
      return effect == Effect.FREES_RECORDS;
    }
  }

  /**
   * An instance, or a real query, is about to start.
   *
   * @param options what this history adds to the stream's options
   * @param limit the value that it gives the limit option; 0 for none
   * @param resumes whether the log holds an offset of this source
   * @param declared the schema of the loaded stream
   */
  record Starting(
      int instance,
      boolean v2,
      Map<String, String> options,
      long limit,
      boolean latest,
      boolean resumes,
      List<Field> declared)
      implements Event {}

  /**
   * The instance has a read limit.
   *
   * @param lifted whether it is told to read all that is available instead
   */
  record Limited(String limit, boolean lifted) implements Event {}

  /** The instance that is starting has to run the last logged batch again. */
  record ReplayDue() implements Event {}

  /** The instance or the query is about to end. */
  record Stopped(boolean crash, String where) implements Event {
    /** Before the first poll, so the next instance is the query's first start once more. */
    public static final Stopped FOR_A_NEW_START = new Stopped(false, "to be given its start anew");
  }

  /**
   * The source was polled.
   *
   * @param offset what came back, or null for None; the previous mark if the JSON is the same
   * @param idle whether every record had arrived and the store had not been reorganised
   */
  record Polled(
      PolledOffset previous, @Nullable PolledOffset offset, boolean admissionControl, boolean idle)
      implements Event {

    public boolean moved() {
      return offset != null && previous.isBefore(offset);
    }
  }

  /** A real query polled the source. Its answer is Spark's to see. */
  record PolledByQuery() implements Event {}

  /** A real query has logged and planned a batch, and has not run it yet. */
  record PlannedByQuery() implements Event {}

  /** A real query waits for its next trigger. */
  record TriggerEnded() implements Event {}

  /** The kit stopped waiting for a poll to bring a new offset. */
  record WaitRanOut() implements Event {}

  /** {@code initialOffset()} answered. */
  record InitialOffsetGiven(String json) implements Event {}

  /**
   * The source returned a frame, or planned a batch.
   *
   * @param frame numbers the frames of a history
   * @param rewritten the JSON of each offset that was passed in another spelling than its own
   */
  record Requested(
      int frame, Range range, Evaluation evaluation, Shape shape, List<String> rewritten)
      implements Event {}

  /** A frame was run to its end. */
  record Evaluated(int frame, Range range, Rows rows) implements Event {}

  /**
   * The source is about to be told of a commit.
   *
   * @param whileWaiting whether the kit committed only to see if a stalled source would move
   */
  record Committed(PolledOffset offset, Spelling spelling, CommitStyle style, boolean whileWaiting)
      implements Event {}

  /** {@code Source.schema()} answered. */
  record SchemaReported(List<Field> fields) implements Event {}

  /**
   * The player measured a fact.
   *
   * @param what a phrase that names the thing measured
   */
  record Measured(Fact fact, String what, String expected, String actual) implements Event {}

  /** The kit stopped polling and reading for the records appended so far. */
  record DrainEnded(DrainEnd why) implements Event {}

  /** A new stream on a new checkpoint read the store from its start, and saw these ids. */
  record StoreProbed(List<Long> ids) implements Event {}

  /**
   * A call threw, hung or returned something unusable.
   *
   * @param range the range that was being read
   */
  record Failed(Failure failure, @Nullable Range range) implements Event {}

  /** A real query's sink was handed a batch. */
  record Delivered(long batchId, Rows rows) implements Event {}

  /**
   * The next query runs until it ends by itself.
   *
   * @param trigger the step, which says under which trigger
   * @param admissionControl whether the source is told a read limit
   */
  record FiniteRunStarted(Action trigger, boolean admissionControl) implements Event {}

  /** The query ended by itself. */
  record FiniteRunEnded() implements Event {}

  /**
   * Spark's wrapper for {@code Trigger.AvailableNow} polls, before any recovery. Its answer comes
   * as the next poll's.
   */
  record PolledBeforeRecovery() implements Event {}

  /** {@code metrics()} answered. */
  record MetricsReported() implements Event {}

  /** The query is being stopped, and its thread is interrupted as it enters this call. */
  record Interrupted(Call call) implements Event {}

  /** The interrupted call threw, or cleared the thread's flag. */
  record InterruptNoticed() implements Event {}

  /** The checkpoint lies on a file system that is not the default one. */
  record OtherFileSystemUsed(boolean ofTheSession) implements Event {}

  /**
   * The source changed a file under its metadata path, through that path's file system.
   *
   * @param what a phrase such as "creating start.tmp"
   * @param fatal whether the process died there
   */
  record MetadataWritten(String what, boolean fatal) implements Event {}

  /** The history left files under the metadata path. */
  record MetadataFound() implements Event {}

  /** The next instance lacks the files that were written past the metadata path's file system. */
  record MetadataLeftBehind() implements Event {}

  /**
   * The instance serves a query that selects these metadata columns.
   *
   * @param inReach false if the running Spark cannot get them from the scan, so none is read
   */
  record MetadataSelected(List<String> names, boolean inReach) implements Event {
    public String whyOutOfReach() {
      return "A streaming query on this Spark fails if it selects %s. That is Spark's fault and not the source's: run the kit on 4.2 or later to have these columns checked."
          .formatted(String.join(" or ", names));
    }
  }

  /**
   * What the rows of a changelog's batch say of their commits.
   *
   * @param ids the records that the batch holds
   * @param postProcessed whether the changelog declares a property for which Spark may group its
   *     rows behind a watermark
   * @param oneChangeARow whether it promises that no row changes in two commits
   */
  record ChangesRead(
      Range range,
      List<Long> ids,
      List<ChangeRow> rows,
      boolean postProcessed,
      boolean oneChangeARow)
      implements Event {}

  /** The next instance gets another start option than the ones before. */
  record StartOptionChanged() implements Event {}

  /** The next instance comes from a DataFrame that has been started before. */
  record DataFrameReused() implements Event {}

  /** A task has read its first row, and waits while the store changes. */
  record TaskPaused() implements Event {}

  /**
   * A second source was drained.
   *
   * @param trace all that has happened to it
   * @param sameStore whether it is a second query on this store, or has a store of its own
   */
  record NeighbourRan(Trace trace, boolean stopped, boolean sameStore) implements Event {}

  /** From here on, the instance gets its earlier offsets only in serialized form. */
  record OffsetsSerialized() implements Event {}

  /** The events that follow come from another JVM. */
  record MovedToAnotherNode() implements Event {}

  /** The tasks that follow run in a JVM that has seen no call of the driver. */
  record TasksOnAnExecutor() implements Event {}

  /** The next real query runs there. */
  record HostChanged(Host host) implements Event {}

  /** The JVM of the query was killed. */
  record Killed() implements Event {}

  /** The kit's trouble met a call, as the phrase tells. Only a step's first such call is told. */
  record Struck(Trouble trouble, String what) implements Event {}

  /** The calls of one step that could have met trouble, in order. */
  record Watched(List<Opening> openings) implements Event {}

  /** The trouble is long over, and restarts have not helped, so no failure is excused any more. */
  record PatienceEnded() implements Event {}

  /** The store used up positions without records. */
  record PositionsSkipped(int count) implements Event {}

  /** A step turned out to be impossible for this subject. */
  record Unavailable(Capability capability, String reason) implements Event {}

  /**
   * What a frame looks like before it runs.
   *
   * @param notStreaming why a query would refuse the frame, or null
   */
  record Shape(List<Field> fields, @Nullable String notStreaming, boolean columnar)
      implements Serializable {}

  /** Why a drain ended. */
  enum DrainEnd {
    NOTHING_TO_WAIT_FOR,
    /** The kit then appends a little more, since what comes of that tells where the rest went. */
    DEADLINE_PASSED,
    /** After a change of the schema, one start after the other failed. */
    REFUSED,
    /** Records were still arriving, but too slowly. */
    BUDGET_SPENT
  }
}
