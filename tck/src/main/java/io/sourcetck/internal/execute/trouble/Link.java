package io.sourcetck.internal.execute.trouble;

import io.sourcetck.internal.plan.Trouble;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/**
 * One connection through a {@link Relay}. It knows no protocol: a request is what the client sends
 * after the server has spoken, and a reply is what the server sends after the client has.
 */
final class Link {
  private static final int CHUNK = 64 * 1024;
  private static final int MILLIS_TO_CONNECT = 10_000;

  /** A reply is taken to be whole after this silence, or this many chunks. */
  private static final int MILLIS_OF_SILENCE = 50;

  private static final int MOST_CHUNKS = 64;

  private final Socket client;
  private final Socket server = new Socket();
  private final Tap tap;
  private final Consumer<Link> onClose;
  private final AtomicBoolean repliesNext = new AtomicBoolean();
  private final CompletableFuture<Void> clientIsDone = new CompletableFuture<>();

  private final CompletableFuture<Void> isClosed = new CompletableFuture<>();

  Link(Socket client, Tap tap, Consumer<Link> onClose) {
    this.client = client;
    this.tap = tap;
    this.onClose = onClose;
  }

  static void inTheBackground(Runnable work) {
    Thread thread = new Thread(work, "source-tck relay");
    thread.setDaemon(true);
    thread.start();
  }

  void connectTo(InetSocketAddress address) {
    inTheBackground(
        () -> {
          try {
            server.connect(address, MILLIS_TO_CONNECT);
            server.setTcpNoDelay(true);
            client.setTcpNoDelay(true);
            inTheBackground(this::forwardRequests);
            forwardReplies();
            if (!client.isOutputShutdown()) {
              client.shutdownOutput();
            }
            clientIsDone.join();
            close();
          } catch (IOException e) {
            reset();
          }
        });
  }

  private void forwardRequests() {
    byte[] chunk = new byte[CHUNK];
    try {
      InputStream in = client.getInputStream();
      for (int size = in.read(chunk); size >= 0; size = in.read(chunk)) {
        if (!getsThrough(!repliesNext.getAndSet(true))) {
          return;
        }
        server.getOutputStream().write(chunk, 0, size);
      }
      server.shutdownOutput();
    } catch (IOException e) {
      reset();
    } finally {
      clientIsDone.complete(null);
    }
  }

  private boolean getsThrough(boolean beginsARequest) throws IOException {
    requireNoRefusal();
    if (!beginsARequest) {
      return true;
    } else if (tap.strikes(Trouble.RESET_REQUEST, "a connection is reset before its request")) {
      throw new IOException();
    } else if (tap.strikes(Trouble.CLOSED_REQUEST, "a connection is closed before its request")) {
      closeCleanly();
      return false;
    } else if (tap.strikes(Trouble.STALLED_REQUEST, "a request stalls")) {
      stall();
    }
    return true;
  }

  private void forwardReplies() throws IOException {
    byte[] chunk = new byte[CHUNK];
    InputStream in = server.getInputStream();
    OutputStream out = client.getOutputStream();
    // Some servers speak first.
    boolean isFirst = true;
    for (int size = in.read(chunk); size >= 0; size = in.read(chunk)) {
      requireNoRefusal();
      boolean begins = repliesNext.getAndSet(false) || isFirst;
      isFirst = false;
      if (begins
          && tap.strikes(Trouble.RESET_REPLY, "a connection is reset in the middle of a reply")) {
        forwardAPart(Arrays.copyOf(chunk, size));
        // A reset makes the client's system drop what has not been read yet.
        pause(MILLIS_OF_SILENCE);
        throw new IOException();
      } else if (begins
          && tap.strikes(Trouble.CLOSED_REPLY, "a connection is closed in the middle of a reply")) {
        forwardAPart(Arrays.copyOf(chunk, size));
        server.close();
        return;
      } else if (begins && tap.strikes(Trouble.STALLED_REPLY, "a reply stalls in its middle")) {
        byte[] rest = forwardAPart(Arrays.copyOf(chunk, size));
        stall();
        out.write(rest);
      } else {
        out.write(chunk, 0, size);
      }
    }
  }

  private void requireNoRefusal() throws IOException {
    if (tap.strikes(Trouble.REFUSED, "")) {
      throw new IOException();
    }
  }

  /** Returns the rest of the reply. */
  private byte[] forwardAPart(byte[] beginning) throws IOException {
    byte[] reply = wholeReply(beginning);
    int cut = placeToCut(new String(reply, StandardCharsets.ISO_8859_1));
    client.getOutputStream().write(reply, 0, cut);
    return Arrays.copyOfRange(reply, cut, reply.length);
  }

  private byte[] wholeReply(byte[] beginning) throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    reply.writeBytes(beginning);
    byte[] chunk = new byte[CHUNK];
    server.setSoTimeout(MILLIS_OF_SILENCE);
    try {
      int size = 0;
      for (int chunks = 0; chunks < MOST_CHUNKS && size >= 0; chunks++) {
        size = server.getInputStream().read(chunk);
        reply.write(chunk, 0, Math.max(0, size));
      }
    } catch (SocketTimeoutException silence) {
      // The reply has ended.
    }
    server.setSoTimeout(0);
    return reply.toByteArray();
  }

  /**
   * Half of a header or of a line is noticed by any parser. So the cut comes in the middle of what
   * follows the first blank line, and at the end of a line where there is one before that.
   */
  static int placeToCut(String reply) {
    int blank = reply.indexOf("\r\n\r\n");
    int body = blank < 0 || blank + 4 == reply.length() ? 0 : blank + 4;
    int middle = (body + reply.length()) / 2;
    int lineEnd = reply.lastIndexOf('\n', middle - 1) + 1;
    return lineEnd > body ? lineEnd : middle;
  }

  private void stall() {
    pause(Tap.LONGEST_TROUBLE.toMillis());
  }

  private void pause(long millis) {
    isClosed.copy().completeOnTimeout(null, millis, TimeUnit.MILLISECONDS).join();
  }

  /** A socket that is closed with bytes unread sends a reset, so they are read first. */
  private void closeCleanly() throws IOException {
    client.shutdownOutput();
    server.shutdownOutput();
    client.getInputStream().transferTo(OutputStream.nullOutputStream());
  }

  private void reset() {
    try {
      client.setSoLinger(true, 0);
    } catch (IOException closedAlready) {
      // Then there is nothing to reset.
    }
    close();
  }

  void close() {
    IOUtils.closeQuietly(client, server);
    clientIsDone.complete(null);
    isClosed.complete(null);
    onClose.accept(this);
  }
}
