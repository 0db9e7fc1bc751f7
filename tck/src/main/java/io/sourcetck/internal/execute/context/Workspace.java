package io.sourcetck.internal.execute.context;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.Shutdown;
import io.sourcetck.internal.execute.node.NodeKind;
import io.sourcetck.internal.execute.node.OtherNode;
import io.sourcetck.internal.reach.ReachMeter;
import io.sourcetck.report.Problem.Party;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The folder that a run's histories play in, and the second JVM, which reads it too. */
public final class Workspace implements AutoCloseable {
  /** The system's words, for Spark's own folders and for a write that has freed its room again. */
  private static final Pattern DISK_IS_FULL =
      Pattern.compile("No space left on device|Disk quota exceeded|not enough space on the disk");

  private static final int MOST_OTHER_NODES = 3;
  private static final int LEAST_ROOM = 64 * 1024;

  private final Config config;
  private final ReachMeter reach;
  private final Path root;
  private final Map<NodeKind, OtherNode> otherNodes = new LinkedHashMap<>();
  private int folders;

  public Workspace(Config config, ReachMeter reach) {
    this.config = config;
    this.reach = reach;
    Path parent =
        config
            .get(Config.WORK_DIRECTORY)
            .orElse(Path.of(System.getProperty("java.io.tmpdir")))
            .toAbsolutePath();
    try {
      this.root = Files.createTempDirectory(Files.createDirectories(parent), "source-tck-");
    } catch (IOException e) {
      throw RunProblem.setup("Cannot make a work folder in " + parent + ": " + e);
    }
    Shutdown.deleteAtTheLatest(root);
  }

  public void requireReachableFrom(SparkSession spark) {
    if (config.get(Config.WORK_DIRECTORY).isEmpty()
        && !spark.sparkContext().master().startsWith("local")) {
      throw RunProblem.setup(
          "On a cluster the kit needs a folder that every node mounts at the same path: give it"
              + " with --work-dir or Settings.withWorkDirectory.");
    }
  }

  /**
   * Nothing that happens on a full disk says anything about the source.
   *
   * @param stacks those of the calls that have just failed
   */
  public void requireRoom(Stream<String> stacks) {
    Optional<String> refused = stacks.filter(DISK_IS_FULL.asPredicate()).findFirst();
    try {
      Files.delete(Files.write(root.resolve("room"), new byte[LEAST_ROOM]));
    } catch (IOException e) {
      throw RunProblem.setup(
          "The disk of the work folder in %s is full, or cannot be written: %s. Make room, or choose another folder with --work-dir or Settings.withWorkDirectory."
              .formatted(root.getParent(), e));
    }
    if (refused.isPresent()) {
      throw new RunProblem(
          Party.SETUP,
          "A disk is full, so the source cannot be judged: "
              + refused.get().lines().findFirst().orElseThrow(),
          refused.get());
    }
  }

  /** A path that no history has used, whose name begins as given. */
  public Path nextFolder(String prefix) {
    return root.resolve(prefix + ++folders);
  }

  /** Whether the part of this path that the kit has named holds a capital letter. */
  public boolean hasCapitals(Path folder) {
    return root.relativize(folder).toString().chars().anyMatch(Character::isUpperCase);
  }

  public boolean runs(NodeKind kind) {
    return otherNodes.containsKey(kind) && !otherNodes.get(kind).isClosed();
  }

  /** Starts such a JVM unless one runs, and does not wait for it. */
  public OtherNode otherNode(NodeKind kind) {
    otherNodes.values().removeIf(OtherNode::isClosed);
    if (!otherNodes.containsKey(kind) && otherNodes.size() == MOST_OTHER_NODES) {
      // The first is the plan's own. A diagnosis has asked for the others.
      requireNonNull(otherNodes.remove(List.copyOf(otherNodes.keySet()).get(1))).close();
    }
    return otherNodes.computeIfAbsent(
        kind,
        absent ->
            new OtherNode(
                nextFolder("other node "),
                kind,
                config.get(Config.SPARK_CONF),
                config.get(Config.CALL_DEADLINE),
                kind.isAnEarlierRelease() ? ReachMeter.off() : reach));
  }

  @Override
  public void close() {
    otherNodes.values().forEach(OtherNode::close);
    Shutdown.delete(root);
  }
}
