package io.sourcetck.zoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A correct V1 source that asks a {@link LineServer}, on a new connection each time. */
@With(Feature.SERVER)
abstract class ServerSource extends ZooSource {
  private static final int TIMEOUT_MILLIS = 1500;

  /** Says whether a task takes this failure for the end of its reply. */
  interface Swallows extends Predicate<IOException>, Serializable {}

  Swallows swallows() {
    return failure -> false;
  }

  @Override
  long head() {
    return ask(port(), "", failure -> false).get(0);
  }

  @Override
  Dataset<Row> batch(long from, long to) {
    int port = port();
    Swallows swallows = swallows();
    return inTask(any -> ask(port, from + " " + to, swallows).iterator());
  }

  private int port() {
    return Integer.parseInt(options.get("port"));
  }

  private static List<Long> ask(int port, String request, Swallows swallows) {
    List<Long> numbers = new ArrayList<>();
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.getOutputStream().write((request + "\n").getBytes(UTF_8));
      BufferedReader reply =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      for (String line = reply.readLine(); !LineServer.END.equals(line); line = reply.readLine()) {
        if (line == null) {
          throw new EOFException("the reply has no end mark");
        }
        numbers.add(Long.valueOf(line));
      }
    } catch (IOException e) {
      if (!swallows.test(e)) {
        throw new UncheckedIOException(e);
      }
    }
    return numbers;
  }
}
