package io.sourcetck.zoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Serves a store on loopback. A request is "FROM TO", or empty for the head. The reply has a number
 * on each line, and then an end mark.
 */
final class LineServer implements Closeable {
  static final String END = "end";

  private final ServerSocket listener;

  LineServer(Store store) {
    try {
      listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    new Thread(() -> serve(store), "zoo server").start();
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  private void serve(Store store) {
    try {
      while (true) {
        Socket client = listener.accept();
        new Thread(() -> answer(client, store), "zoo server").start();
      }
    } catch (IOException closed) {
      // The fixture has ended.
    }
  }

  private static void answer(Socket client, Store store) {
    try (client) {
      String request =
          new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8)).readLine();
      if (request != null) {
        String[] range = request.split(" ");
        List<Long> numbers =
            request.isEmpty()
                ? List.of(store.end())
                : Specimen.idsOf(store.read(Long.parseLong(range[0]), Long.parseLong(range[1])));
        client
            .getOutputStream()
            .write(
                numbers.stream()
                    .map(number -> number + "\n")
                    .collect(Collectors.joining("", "", END + "\n"))
                    .getBytes(UTF_8));
      }
    } catch (IOException clientIsGone) {
      // Nobody is left to tell.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
