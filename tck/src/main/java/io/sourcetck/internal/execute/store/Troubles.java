package io.sourcetck.internal.execute.store;

import io.sourcetck.ability.Outages;
import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.guard.FixtureCalls;
import io.sourcetck.internal.execute.spark.StreamAddress;
import io.sourcetck.internal.execute.trouble.KitFileSystem;
import io.sourcetck.internal.execute.trouble.Relay;
import io.sourcetck.internal.execute.trouble.Tap;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Disturb;
import io.sourcetck.internal.plan.Trouble;
import io.sourcetck.internal.trace.Event.Struck;
import io.sourcetck.internal.trace.Event.Watched;
import io.sourcetck.internal.trace.Opening;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides which calls on their way to one store meet the kit's trouble. None does while a call of
 * the fixture is under way. With a relay, it gives the store outages.
 */
public final class Troubles implements Tap, Outages, AutoCloseable {
  private final Path directory;
  private final FixtureCalls calls;
  private final Recorder recorder;
  private final Map<InetSocketAddress, Relay> relays = new ConcurrentHashMap<>();
  private final List<Opening> openings = new ArrayList<>();
  private @Nullable Capability watched;
  private @Nullable Disturb armed;
  private int passed;
  private @Nullable Long struckNanos;
  private volatile boolean sawFileCalls;

  Troubles(Path directory, FixtureCalls calls, Recorder recorder) {
    this.directory = directory;
    this.calls = calls;
    this.recorder = recorder;
    KitFileSystem.tap(directory, this);
  }

  InetSocketAddress relayTo(InetSocketAddress server) {
    InetSocketAddress known =
        server.isUnresolved()
            ? new InetSocketAddress(server.getHostString(), server.getPort())
            : server;
    if (known.isUnresolved()) {
      throw new IllegalArgumentException("The relay knows no host " + server.getHostString());
    }
    return relays.computeIfAbsent(known, any -> new Relay(known, this)).address();
  }

  boolean hasRelay() {
    return !relays.isEmpty();
  }

  boolean sawFileCalls() {
    return sawFileCalls;
  }

  /** With each server's port in the place of its relay's, so that one store has one address. */
  StreamAddress behindTheRelays(StreamAddress address) {
    Map<String, String> options = new HashMap<>(address.options());
    relays.forEach(
        (server, relay) ->
            options.replaceAll(
                (key, value) ->
                    value.replaceAll(
                        "\\b" + relay.address().getPort() + "\\b", "" + server.hashCode())));
    return address.with(options);
  }

  public synchronized void watch(Capability route) {
    watched = route;
  }

  /** Records the calls that were watched since the last step. */
  public synchronized void endStep() {
    if (!openings.isEmpty()) {
      recorder.add(new Watched(List.copyOf(openings)));
      openings.clear();
    }
  }

  synchronized void begin(Disturb step) {
    armed = step;
    passed = 0;
    struckNanos = null;
    if (step.trouble() == Trouble.REFUSED) {
      struck(Trouble.REFUSED, "the relay refuses connections");
      refuseForAWhile();
    }
  }

  /** The fixture may use the relay too, so the source's connections are then only reset. */
  @SuppressWarnings("FutureReturnValueIgnored") // The trouble's end listens again too.
  private void refuseForAWhile() {
    relays.values().forEach(Relay::refuse);
    calls.beforeTheNext(this::listen);
    CompletableFuture.runAsync(
        this::listen,
        CompletableFuture.delayedExecutor(LONGEST_TROUBLE.toMillis(), TimeUnit.MILLISECONDS));
  }

  private void listen() {
    relays.values().forEach(Relay::listen);
  }

  void end() {
    synchronized (this) {
      armed = null;
    }
    listen();
  }

  @Override
  public void beginOutage() {
    begin(new Disturb(Trouble.REFUSED, 0));
  }

  @Override
  public void endOutage() {
    end();
  }

  @Override
  public synchronized boolean strikes(Trouble trouble, String what) {
    if (calls.isBusy()) {
      return false;
    }
    sawFileCalls |= trouble.route() == Capability.FILE_CALLS;
    if (trouble.route() == watched && trouble != Trouble.REFUSED) {
      int before = (int) openings.stream().filter(each -> each.trouble() == trouble).count();
      openings.add(
          new Opening(trouble, before + 1, Arrays.hashCode(new Throwable().getStackTrace())));
    }
    if (armed == null
        || armed.trouble() != trouble
        || (armed.nth() > 0 && ++passed != armed.nth())) {
      return false;
    } else if (struckNanos == null) {
      struck(trouble, what);
      return true;
    }
    return System.nanoTime() - struckNanos < LONGEST_TROUBLE.toNanos();
  }

  private void struck(Trouble trouble, String what) {
    struckNanos = System.nanoTime();
    recorder.add(
        new Struck(
            trouble, what.replace(directory.getFileName().toString(), "the store's folder")));
  }

  @Override
  public void close() {
    KitFileSystem.release(directory);
    relays.values().forEach(Relay::close);
  }
}
