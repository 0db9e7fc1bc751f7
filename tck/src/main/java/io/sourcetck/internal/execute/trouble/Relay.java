package io.sourcetck.internal.execute.trouble;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A loopback port that leads to one server. */
public final class Relay implements AutoCloseable {
  private static final int BACKLOG = 128;

  private final InetSocketAddress server;
  private final Tap tap;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private @Nullable ServerSocket listener;
  private CompletableFuture<Void> accepting = CompletableFuture.completedFuture(null);

  /** Keeps the port from others while nothing listens on it. */
  private @Nullable Socket placeholder;

  private boolean closed;

  public Relay(InetSocketAddress server, Tap tap) {
    this.server = server;
    this.tap = tap;
    listen();
  }

  public synchronized InetSocketAddress address() {
    return address;
  }

  /** Takes connections, unless it does already. */
  public synchronized void listen() {
    if (listener != null || closed) {
      return;
    }
    IOUtils.closeQuietly(placeholder);
    try {
      ServerSocket opened = new ServerSocket();
      listener = opened;
      opened.setReuseAddress(true);
      opened.bind(address, BACKLOG);
      address =
          new InetSocketAddress(opened.getInetAddress().getHostAddress(), opened.getLocalPort());
      accepting = CompletableFuture.runAsync(() -> accept(opened), Link::inTheBackground);
    } catch (IOException e) {
      throw new UncheckedIOException("The relay cannot listen on " + address, e);
    }
  }

  /** New connections are refused until {@link #listen}. */
  public synchronized void refuse() {
    if (listener == null) {
      return;
    }
    stopListening();
    try {
      placeholder = new Socket();
      placeholder.setReuseAddress(true);
      placeholder.bind(address);
    } catch (IOException e) {
      listen(); // The system lends the port to no second socket, so connections are only reset.
    }
  }

  private void stopListening() {
    IOUtils.closeQuietly(listener);
    listener = null;
    accepting.join();
  }

  private void accept(ServerSocket from) {
    try {
      while (true) {
        Link link = new Link(from.accept(), tap, links::remove);
        links.add(link);
        link.connectTo(server);
      }
    } catch (IOException closedByTheKit) {
      // Nothing else ends this thread.
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    stopListening();
    IOUtils.closeQuietly(placeholder);
    links.forEach(Link::close);
  }
}
