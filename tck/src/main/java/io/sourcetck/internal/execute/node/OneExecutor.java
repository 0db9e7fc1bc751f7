package io.sourcetck.internal.execute.node;

import io.sourcetck.internal.execute.spark.QuietLogs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.executor.CoarseGrainedExecutorBackend;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * A cluster of one of Spark's own executors, on this machine. Spark's {@code local-cluster} would
 * need an installation, and would open a master to which any local user could submit code.
 */
public final class OneExecutor implements ExternalClusterManager {
  private static final String MASTER = "local-with-an-executor";
  private static final String CORES = "2";

  /** For the context of the JVM that starts it. */
  static final Map<String, String> SETTINGS =
      Map.of(
          "spark.master",
          MASTER,
          "spark.executor.cores",
          CORES,
          "spark.task.maxFailures",
          "1",
          "spark.network.timeout",
          "1h");

  /** Makes a folder for that JVM's class path. No user's Spark is to find this manager. */
  static Path announceIn(Path folder) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF").resolve("services"));
    Files.writeString(
        services.resolve(ExternalClusterManager.class.getName()), OneExecutor.class.getName());
    return folder;
  }

  @Override
  public boolean canCreate(String master) {
    return master.equals(MASTER);
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext context, String master) {
    return new TaskSchedulerImpl(context);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(
      SparkContext context, String master, TaskScheduler scheduler) {
    SchedulerBackend backend =
        new CoarseGrainedSchedulerBackend((TaskSchedulerImpl) scheduler, context.env().rpcEnv());
    try {
      launch(context.env().rpcEnv().address().hostPort(), backend.applicationId());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return backend;
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The action ends the JVM.
  private static void launch(String driver, String application) throws IOException {
    Path home = Files.createTempDirectory("executor");
    List<String> command = Jvms.command(home, List.of(), System.getProperty("java.class.path"));
    command.add(ExecutorMain.class.getName());
    command.addAll(List.of("--driver-url", "spark://CoarseGrainedScheduler@" + driver));
    command.addAll(List.of("--executor-id", "0", "--app-id", application, "--cores", CORES));
    command.addAll(List.of("--hostname", "127.0.0.1", "--bind-address", "127.0.0.1"));
    new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.INHERIT)
        .start()
        .onExit()
        // Its tasks would wait for ever, and pass for a hang of the source.
        .thenAccept(executor -> NodeMain.end(executor.exitValue()));
  }

  /** The executor, which ends with its driver's JVM. */
  public static final class ExecutorMain {
    private ExecutorMain() {}

    public static void main(String[] arguments) {
      new Thread(ExecutorMain::endWithTheInput, "source-tck parent watch").start();
      QuietLogs.apply();
      CoarseGrainedExecutorBackend.main(arguments);
    }

    private static void endWithTheInput() {
      try {
        System.in.transferTo(OutputStream.nullOutputStream());
      } catch (IOException parentIsGone) {
        // It ends either way.
      }
      NodeMain.end(0);
    }
  }
}
