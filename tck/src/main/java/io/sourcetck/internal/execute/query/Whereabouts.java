package io.sourcetck.internal.execute.query;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.execute.context.Folders;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.node.NodeKind;
import io.sourcetck.internal.execute.node.RemoteStream;
import io.sourcetck.internal.execute.player.Player;
import io.sourcetck.internal.execute.spark.LoadedStream;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.trace.Event.HostChanged;
import io.sourcetck.internal.trace.Event.Killed;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Event.Unavailable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the real queries of one history run. */
final class Whereabouts {
  private final Player player;
  private Host next = Host.THIS_JVM;
  private Host last = Host.THIS_JVM;
  private @Nullable NodeKind jvm;
  private @Nullable Leftovers leftovers;
  private boolean hasStarted;
  private boolean wasKilled;

  Whereabouts(Player player) {
    this.player = player;
  }

  Host next() {
    return next;
  }

  /** No query runs just now. */
  void moveTo(Host host) {
    Optional<Capability> lacking =
        host.needs().filter(need -> !player.run.discoveries.capabilities().contains(need));
    if (lacking.isPresent()) {
      player.recorder.add(new Unavailable(lacking.get(), "No query can run there."));
      throw new Player.CannotGoOn();
    }
    next = host;
    if (host == Host.ANOTHER_DRIVER && hasStarted && !wasKilled) {
      leftovers = new Leftovers(player.store);
    }
  }

  /** Records the start of a query, and makes it. */
  PacedQuery start(
      LoadedStream stream,
      Runnable recordTheStart,
      PacedQuery.Hooks hooks,
      boolean watermark,
      @Nullable Action finite) {
    RunContext run = player.run;
    String checkpoint = Folders.hadoopPath(player.checkpoint.folder());
    NodeKind there = next == last && jvm != null ? jvm : player.elsewhere.jvmOf(next);
    jvm = there;
    // A source may fail loudly on another driver, so a fault of the zone would hide all others.
    RemoteStream remote =
        next == Host.THIS_JVM ? null : player.elsewhere.describe(stream, there).inTheFirstZone();
    if (next != last) {
      player.recorder.add(new HostChanged(next));
      if (remote != null) {
        player.elsewhere.arriveAt(new NodeKind(false, there.hasExecutor(), there.firstEntries()));
      }
    }
    last = next;
    hasStarted = true;
    recordTheStart.run();
    if (remote == null) {
      return new LiveQuery(
          run.newSourceCalls(), run.stopwatch, stream, checkpoint, hooks, watermark, finite);
    }
    int behind = next == Host.SLOW_CLOCK ? Host.SECONDS_BEHIND : 0;
    return new RemoteQuery(
        call -> player.elsewhere.ask(there, call),
        new RemoteQuery.Start(remote, checkpoint, watermark, behind, player.store.rowCap()),
        hooks,
        player.store::rowCap);
  }

  /** Kills the JVM in which a query runs. */
  void kill() {
    player.run.workspace.otherNode(requireNonNull(jvm)).close();
    player.recorder.add(new Killed());
    player.recorder.add(new Stopped(true, ""));
    Optional.ofNullable(leftovers).ifPresent(Leftovers::driverIsKilled);
    wasKilled = true;
  }

  /** The last query has stopped. */
  void finish() {
    if (leftovers != null
        && wasKilled
        && last == Host.THIS_JVM
        && !player.recorder.excuses.isShaken()) {
      leftovers.measure(player.run.waits).ifPresent(player.recorder::add);
    }
  }
}
