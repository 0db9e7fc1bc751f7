package io.sourcetck.internal.execute.node;

import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.Stacks;
import io.sourcetck.internal.execute.spark.SparkHost;
import io.sourcetck.internal.reach.ReachMeter;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.lang3.SerializationUtils;

/** Another JVM of the kit: it answers calls until its standard input closes. */
public final class NodeMain {
  private NodeMain() {}

  /** Takes the file to answer in, the deadline of a call, and the earlier release's class path. */
  @SuppressWarnings("unchecked")
  public static void main(String[] arguments) throws InterruptedException, IOException {
    BlockingQueue<Object> messages = new LinkedBlockingQueue<>();
    new Thread(() -> listen(messages), "source-tck parent watch").start();
    Path reply = Path.of(arguments[0]);
    try {
      if (arguments[2].isEmpty()) {
        ShiftedClock.install();
      }
      ReachMeter reach = ReachMeter.asTheFlagsSay();
      Node node =
          new Node(
              SparkHost.newSession((Map<String, String>) messages.take()),
              Duration.parse(arguments[1]),
              reach,
              arguments[2]);
      while (true) {
        send((Serializable) ((NodeCall<?>) messages.take()).answerOn(node), reply);
      }
    } catch (RunProblem problem) {
      send(problem, reply.resolveSibling(OtherNode.PROBLEM));
    } catch (RuntimeException | Error e) {
      System.err.println(Stacks.of(e));
    } finally {
      end(2);
    }
  }

  private static void send(Serializable answer, Path reply) throws IOException {
    Path draft = reply.resolveSibling("draft");
    Files.write(draft, SerializationUtils.serialize(answer));
    Files.move(draft, reply, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Runs apart from the work, so that this JVM ends with its parent even while a call hangs. */
  private static void listen(BlockingQueue<Object> messages) {
    try (ObjectInputStream input = new ObjectInputStream(System.in)) {
      while (true) {
        messages.add(input.readObject());
      }
    } catch (IOException | ClassNotFoundException parentIsGone) {
      end(0);
    }
  }

  static void end(int status) {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(status);
  }
}
