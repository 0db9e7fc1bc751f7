package io.sourcetck.internal.execute.trouble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.sourcetck.internal.plan.Trouble;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(30)
class RelayTest {
  private static final String BODY = "1\n2\n3\n4\n5\n6\n";

  private volatile Trouble armed;
  private HttpServer server;
  private Relay relay;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, BODY.length());
          exchange.getResponseBody().write(BODY.getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    relay = new Relay(server.getAddress(), (trouble, what) -> trouble == armed);
  }

  @AfterEach
  void stop() {
    relay.close();
    server.stop(0);
  }

  @Test
  void forwardsBothWaysOnLoopback() throws IOException {
    assertThat(relay.address().getAddress().isLoopbackAddress()).isTrue();
    assertThat(ask(10_000)).startsWith("HTTP/1.1 200").endsWith(BODY);
  }

  @Test
  void closedReplyEndsAfterAWholeLineOfItsBody() throws IOException {
    armed = Trouble.CLOSED_REPLY;

    assertThat(ask(10_000)).endsWith("\r\n\r\n1\n2\n3\n");
  }

  @Test
  void closedRequestGetsAnEmptyReply() throws IOException {
    armed = Trouble.CLOSED_REQUEST;

    assertThat(ask(10_000)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"RESET_REQUEST", "RESET_REPLY"})
  void resetIsNoCleanEnd(Trouble trouble) {
    armed = trouble;

    assertThatThrownBy(() -> ask(10_000))
        .isInstanceOf(SocketException.class)
        .hasMessageContaining("reset");
  }

  @ParameterizedTest
  @EnumSource(names = {"STALLED_REQUEST", "STALLED_REPLY"})
  void stallOutlastsAShortTimeout(Trouble trouble) {
    armed = trouble;

    assertThatThrownBy(() -> ask(100)).isInstanceOf(SocketTimeoutException.class);
  }

  @Test
  void refusesUntilItListensAgainOnTheSamePort() throws IOException {
    relay.refuse();
    assertThatThrownBy(() -> ask(10_000)).isInstanceOf(ConnectException.class);

    relay.listen();
    assertThat(ask(10_000)).endsWith(BODY);
  }

  @Test
  void closedRelayNeverListensAgain() {
    relay.close();
    relay.listen();

    assertThatThrownBy(() -> ask(10_000)).isInstanceOf(ConnectException.class);
  }

  private String ask(int timeoutMillis) throws IOException {
    try (Socket socket = new Socket(relay.address().getAddress(), relay.address().getPort())) {
      socket.setSoTimeout(timeoutMillis);
      socket.getOutputStream().write("GET / HTTP/1.1\r\nConnection: close\r\n\r\n".getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
