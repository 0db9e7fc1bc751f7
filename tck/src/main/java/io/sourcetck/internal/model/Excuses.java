package io.sourcetck.internal.model;

import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.Changed;
import io.sourcetck.internal.trace.Event.DataFrameReused;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.HostChanged;
import io.sourcetck.internal.trace.Event.Interrupted;
import io.sourcetck.internal.trace.Event.Killed;
import io.sourcetck.internal.trace.Event.MetadataWritten;
import io.sourcetck.internal.trace.Event.PatienceEnded;
import io.sourcetck.internal.trace.Event.PlannedByQuery;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.Struck;
import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Trace;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a history event by event, and knows when an error is a right answer. */
public final class Excuses {
  /** These calls have no cause to look at records, so only a store that is down excuses them. */
  private static final Set<Call> BLIND_TO_RECORDS =
      EnumSet.of(Call.OFFSET_JSON, Call.OFFSET_EQUALS, Call.STOP);

  private long lastId;
  private boolean inOutage;
  private boolean clockIsBehind;
  private boolean isShaken;
  private boolean dying;
  private boolean planIsStale;
  private boolean queryIsInABatch;
  private int schemaChanges;
  private boolean loadIsStale;
  private boolean reusesItsLoad;
  private @Nullable Obstacle schemaChange;

  /** Records that were lost unread, or a change at which the stream may stop. */
  private @Nullable Obstacle deadEnd;

  /** The state at the end of a trace. */
  public static Excuses after(Trace trace) {
    Excuses excuses = new Excuses();
    trace.all(Event.class).forEach(excuses::accept);
    return excuses;
  }

  public void accept(Event event) {
    Stream.of(schemaChange, deadEnd).filter(Objects::nonNull).forEach(each -> each.accept(event));
    followTrouble(event);
    if (event instanceof StoreChanged change) {
      storeChanged(change.effect());
    } else if (event instanceof Appended append) {
      lastId = Math.max(lastId, append.lastId());
    } else if (event instanceof Changed change) {
      lastId = change.changeId();
      planIsStale = true;
      if (KnownContentModel.of(change.delivery()).mayStopAtAChange()) {
        deadEnd = new Obstacle(lastId);
      }
    } else if (event instanceof Requested || event instanceof PlannedByQuery) {
      planIsStale = false;
      queryIsInABatch = event instanceof PlannedByQuery;
    } else if (event instanceof Delivered || event instanceof Stopped) {
      queryIsInABatch = false;
    } else if (event instanceof DataFrameReused) {
      reusesItsLoad = true;
    } else if (event instanceof Starting) {
      dying = false;
      loadIsStale &= reusesItsLoad;
      reusesItsLoad = false;
    } else if (event instanceof Interrupted
        || (event instanceof MetadataWritten write && write.fatal())) {
      dying = true;
    }
  }

  private void followTrouble(Event event) {
    if (event instanceof Struck) {
      inOutage = true;
      isShaken = true;
    } else if (event instanceof HostChanged change) {
      clockIsBehind = change.host() == Host.SLOW_CLOCK;
      isShaken |= clockIsBehind;
    } else if (event instanceof Killed
        || (event instanceof StoreChanged change && change.action() == Action.BEGIN_STALE_READS)) {
      isShaken = true;
    } else if (event instanceof DrainEnded || event instanceof PatienceEnded) {
      isShaken = false;
    }
  }

  /**
   * Whether the source has met trouble since its last drain. It may then fail loudly, also once the
   * trouble is over, as long as a restart mends that.
   */
  public boolean isShaken() {
    return isShaken;
  }

  private void storeChanged(Effect effect) {
    inOutage = effect == Effect.BEGINS_AN_OUTAGE;
    planIsStale |=
        List.of(Effect.REWRITES, Effect.FREES_RECORDS, Effect.LOSES_RECORDS).contains(effect);
    if (effect == Effect.LOSES_RECORDS) {
      deadEnd = new Obstacle(lastId);
    } else if (effect == Effect.CHANGES_THE_SCHEMA) {
      schemaChange = new Obstacle(lastId);
      schemaChanges++;
      loadIsStale = true;
    }
  }

  public boolean inOutage() {
    return inOutage;
  }

  public int schemaChanges() {
    return schemaChanges;
  }

  /**
   * Whether the store is failing, or holds something ahead at which the stream may stop for good.
   */
  public boolean storeCannotServe() {
    return inOutage || clockIsBehind || meets(deadEnd, Call.POLL, null);
  }

  /** Whether an error is a right answer to this call, for this range if it has one. */
  public boolean mayFail(Call call, @Nullable Range range) {
    return passing(call, range) || meets(deadEnd, call, range);
  }

  /**
   * Whether the call may fail now, and a restart must then get over that. A task may find that the
   * files of its plan have been rewritten, and an instance that the schema is no longer its own.
   */
  public boolean passing(Call call, @Nullable Range range) {
    boolean inATask = call == Call.EVALUATE || call == Call.CLOSE_READER || queryIsInABatch;
    return inOutage
        || isShaken
        || dying
        || (planIsStale && inATask)
        || (loadIsStale && !BLIND_TO_RECORDS.contains(call))
        || meets(schemaChange, call, range);
  }

  private static boolean meets(@Nullable Obstacle obstacle, Call call, @Nullable Range range) {
    return obstacle != null && !BLIND_TO_RECORDS.contains(call) && obstacle.isMetBy(call, range);
  }
}
