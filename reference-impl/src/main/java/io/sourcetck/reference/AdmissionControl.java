package io.sourcetck.reference;

import java.util.OptionalLong;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.ReadMaxRows;
import org.apache.spark.sql.connector.read.streaming.SupportsTriggerAvailableNow;
import org.jspecify.annotations.Nullable;

/** Read limits and {@code Trigger.AvailableNow}, which are the same for V1 and V2. */
abstract class AdmissionControl implements SupportsTriggerAvailableNow {
  private final LogView log;
  private final OptionalLong maxRows;
  private @Nullable LogOffset endOfTrigger;
  private @Nullable LogOffset endOfLog;

  AdmissionControl(LogView log, OptionalLong maxRows) {
    this.log = log;
    this.maxRows = maxRows;
  }

  final LogView log() {
    return log;
  }

  @Override
  public final ReadLimit getDefaultReadLimit() {
    return maxRows.isPresent() ? ReadLimit.maxRows(maxRows.getAsLong()) : ReadLimit.allAvailable();
  }

  @Override
  public final void prepareForTriggerAvailableNow() {
    endOfTrigger = log.end(log.start());
  }

  /** Counts from the {@code start} that Spark passes, so there is no cursor to restore. */
  @Override
  public final @Nullable Offset latestOffset(@Nullable Offset start, ReadLimit limit) {
    LogOffset from = start == null ? log.start() : LogOffset.of(start);
    LogOffset end =
        endOfTrigger != null && endOfTrigger.covers(from) ? endOfTrigger : log.end(from);
    endOfLog = end;
    // The limit passed in counts, not the option: Trigger.Once asks for everything.
    long rows = limit instanceof ReadMaxRows max ? max.maxRows() : Long.MAX_VALUE;
    LogOffset next = from.advance(end, rows);
    return next.isZero() ? null : next;
  }

  @Override
  public final @Nullable Offset reportLatestOffset() {
    return endOfLog;
  }
}
