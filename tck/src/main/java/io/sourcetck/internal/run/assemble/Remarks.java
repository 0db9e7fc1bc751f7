package io.sourcetck.internal.run.assemble;

import io.sourcetck.internal.ability.Abilities;
import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.AtLeastOnceDeclared;
import io.sourcetck.internal.trace.Event.ChangesRead;
import io.sourcetck.internal.trace.Event.DataFrameReused;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.ExpiryConfirmed;
import io.sourcetck.internal.trace.Event.FiniteRunEnded;
import io.sourcetck.internal.trace.Event.FiniteRunStarted;
import io.sourcetck.internal.trace.Event.HostChanged;
import io.sourcetck.internal.trace.Event.InitialOffsetGiven;
import io.sourcetck.internal.trace.Event.InterruptNoticed;
import io.sourcetck.internal.trace.Event.Interrupted;
import io.sourcetck.internal.trace.Event.Killed;
import io.sourcetck.internal.trace.Event.Measured;
import io.sourcetck.internal.trace.Event.MetadataFound;
import io.sourcetck.internal.trace.Event.MetadataLeftBehind;
import io.sourcetck.internal.trace.Event.MetadataSelected;
import io.sourcetck.internal.trace.Event.MetadataWritten;
import io.sourcetck.internal.trace.Event.MetricsReported;
import io.sourcetck.internal.trace.Event.OtherFileSystemUsed;
import io.sourcetck.internal.trace.Event.PatienceEnded;
import io.sourcetck.internal.trace.Event.PlannedByQuery;
import io.sourcetck.internal.trace.Event.PolledBeforeRecovery;
import io.sourcetck.internal.trace.Event.PolledByQuery;
import io.sourcetck.internal.trace.Event.ReplayDue;
import io.sourcetck.internal.trace.Event.SchemaReported;
import io.sourcetck.internal.trace.Event.StartOptionChanged;
import io.sourcetck.internal.trace.Event.StoreProbed;
import io.sourcetck.internal.trace.Event.Struck;
import io.sourcetck.internal.trace.Event.TaskPaused;
import io.sourcetck.internal.trace.Event.TasksOnAnExecutor;
import io.sourcetck.internal.trace.Event.TriggerEnded;
import io.sourcetck.internal.trace.Event.Unavailable;
import io.sourcetck.internal.trace.Event.WaitRanOut;
import io.sourcetck.internal.trace.Event.Watched;
import io.sourcetck.internal.trace.Event.ZoneChanged;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The lines of a timeline that are the same whatever the anomaly is. */
final class Remarks {
  /** These get a line only where the anomaly is about them, or never. */
  private static final Set<Class<? extends Event>> MOSTLY_UNTOLD =
      Set.of(
          AtLeastOnceDeclared.class,
          ChangesRead.class,
          DrainEnded.class,
          ExpiryConfirmed.class,
          InitialOffsetGiven.class,
          InterruptNoticed.class,
          Measured.class,
          MetadataFound.class,
          MetadataWritten.class,
          MetricsReported.class,
          PlannedByQuery.class,
          PolledByQuery.class,
          ReplayDue.class,
          Watched.class,
          SchemaReported.class,
          StartOptionChanged.class,
          StoreProbed.class,
          TriggerEnded.class,
          Unavailable.class,
          WaitRanOut.class);

  private Remarks() {}

  static Optional<String> on(Event event) {
    if (event instanceof FiniteRunStarted started) {
      return Optional.of(
          started.trigger() == Action.RUN_ONCE
              ? "switch to Trigger.Once"
              : "switch to Trigger.AvailableNow");
    } else if (event instanceof FiniteRunEnded) {
      return Optional.of("the query ends");
    } else if (event instanceof PolledBeforeRecovery) {
      return Optional.of("Spark's wrapper polls now, before recovery, and keeps the answer");
    } else if (event instanceof Interrupted interrupt) {
      return Optional.of(
          "query.stop() interrupts "
              + (interrupt.call() == Call.GET_BATCH
                  ? "the request"
                  : "the " + interrupt.call().name().toLowerCase(Locale.ROOT)));
    } else if (event instanceof MetadataWritten write && write.fatal()) {
      return Optional.of("the process dies " + write.what());
    } else if (event instanceof MetadataLeftBehind) {
      return Optional.of(
          "as on another node, the files that the source wrote to the local disk are gone");
    } else if (event instanceof OtherFileSystemUsed used) {
      return Optional.of(
          "put the checkpoint on a file system that "
              + (used.ofTheSession() ? "only the session defines" : "is not the default one"));
    } else if (event instanceof MetadataSelected selected) {
      return Optional.of("the query also selects " + String.join(", ", selected.names()));
    } else if (event instanceof DataFrameReused) {
      return Optional.of("start the same DataFrame again");
    }
    if (event instanceof ZoneChanged zone) {
      return Optional.of("switch to " + zone.setting());
    } else if (event instanceof TaskPaused) {
      return Optional.of("a task has read its first row");
    }
    return onTrouble(event).or(() -> Abilities.tell(event)).or(() -> untold(event));
  }

  /** A step that only sets something up, finds nothing to do, or moves a real query on unseen. */
  static String onASilent(Step step, boolean showsCalls) {
    if (step instanceof Step.Limit limit) {
      return "set the read limit to " + inWords(limit.size().name());
    } else if (step instanceof Step.Disturb disturb) {
      return "arrange trouble: " + inWords(disturb.trouble().name());
    } else if (step instanceof Step.CrashAtWrite crash) {
      return "arrange for a crash at write " + crash.write() + " to the metadata";
    } else if (step == Action.SKIP_IDS) {
      return "leave a gap before the next id";
    } else if (step == Action.POLL_EARLY) {
      return "from here on, poll without waiting for the store";
    } else if (step instanceof Action action && (showsCalls || action != Action.POLL)) {
      return inWords(action.name());
    } else if (!showsCalls
        && (step == Action.POLL
            || step instanceof Step.Read
            || step instanceof Step.Batch
            || step instanceof Step.Commit)) {
      return step == Action.POLL
          ? "the query polls"
          : step.equals(Steps.PLAN)
              ? "the query logs and plans what it has polled"
              : "the query ends a trigger, with no batch for the sink";
    }
    return inWords(step.getClass().getSimpleName()) + ", which has nothing to act on here";
  }

  private static String inWords(String name) {
    return name.replaceAll("_|(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
  }

  private static Optional<String> onTrouble(Event event) {
    if (event instanceof Struck struck) {
      return Optional.of(struck.what());
    } else if (event instanceof PatienceEnded) {
      return Optional.of("the trouble is long over, and restarts have not helped");
    } else if (event instanceof TasksOnAnExecutor) {
      return Optional.of("run the tasks on an executor in a JVM of its own");
    } else if (event instanceof Killed) {
      return Optional.of("kill the driver's JVM, with no stop()");
    } else if (event instanceof HostChanged change) {
      return Optional.of(
          switch (change.host()) {
            case THIS_JVM -> "switch to this JVM and this release";
            case ANOTHER_DRIVER -> "switch to another driver";
            case SLOW_CLOCK ->
                "switch to a driver whose clock is " + Host.SECONDS_BEHIND + " s behind";
            case EARLIER_RELEASE -> "switch to the earlier release";
          });
    }
    return Optional.empty();
  }

  private static Optional<String> untold(Event event) {
    if (!MOSTLY_UNTOLD.contains(event.getClass())) {
      throw new IllegalStateException("No timeline knows the event " + event);
    }
    return Optional.empty();
  }
}
