package io.sourcetck.internal.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sourcetck.internal.config.ClassPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Starts the JVM in which Spark and the subjects run. */
final class WorkerJvm {
  /** A run is short and spends its time loading classes, so the optimizing compiler never pays. */
  private static final List<String> TUNING =
      List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m", "-XX:+UseParallelGC");

  /** What spark-submit opens, in any supported release. */
  private static final List<String> OPENED_TO_SPARK =
      List.of(
          "java.base/java.io",
          "java.base/java.lang",
          "java.base/java.lang.invoke",
          "java.base/java.lang.reflect",
          "java.base/java.net",
          "java.base/java.nio",
          "java.base/java.util",
          "java.base/java.util.concurrent",
          "java.base/java.util.concurrent.atomic",
          "java.base/jdk.internal.ref",
          "java.base/sun.nio.ch",
          "java.base/sun.nio.cs",
          "java.base/sun.security.action",
          "java.base/sun.util.calendar",
          "java.security.jgss/sun.security.krb5");

  private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");

  /** By the exit status of Spark, of the JVM itself, and of a process that was killed. */
  private static final Map<Integer, String> CAUSES =
      Map.of(
          52, " Spark ends so when it runs out of memory: raise the heap with JAVA_OPTS=-Xmx.",
          3, " -XX:+ExitOnOutOfMemoryError ends it so when the heap runs out.",
          137, " It was killed, as happens when the machine runs out of memory.");

  private WorkerJvm() {}

  /** Checks the subjects in a new JVM, and returns the exit code of the command. */
  static int run(
      ClassPath classPath,
      Map<String, String> properties,
      List<String> subjects,
      List<String> flags)
      throws IOException, InterruptedException {
    List<String> command = javaOn(classPath);
    properties.forEach((key, value) -> command.add("-D" + key + "=" + value));
    command.add(Worker.class.getName());
    command.add(Long.toString(ProcessHandle.current().pid()));
    command.addAll(subjects);
    ProcessBuilder worker = new ProcessBuilder(command).inheritIO();
    worker.environment().put(Worker.FLAGS, new ObjectMapper().writeValueAsString(flags));
    int status = Child.run(worker);
    int code = status - Worker.STATUS_BASE;
    if (code < Exit.PASSED || code > Exit.NO_VERDICT) {
      throw new CommandException(
          "No verdict: the JVM that ran the subjects ended early, with status "
              + status
              + "."
              + CAUSES.getOrDefault(status, ""));
    }
    return code;
  }

  /** Runs a program of one source file, and returns its status. */
  static int runSource(ClassPath classPath, Path program) throws IOException, InterruptedException {
    List<String> command = javaOn(classPath);
    command.add(program.toAbsolutePath().toString());
    return Child.run(new ProcessBuilder(command).inheritIO());
  }

  private static List<String> javaOn(ClassPath classPath) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags(System.getenv().getOrDefault("JAVA_OPTS", "")));
    command.addAll(List.of("-cp", classPath.toString()));
    return command;
  }

  /** The user's flags come last, and so win. Two collectors are an error, so ours gives way. */
  static List<String> flags(String javaOpts) {
    boolean ownCollector = COLLECTOR.matcher(javaOpts).find();
    return Stream.of(
            TUNING.stream().filter(flag -> !(ownCollector && COLLECTOR.matcher(flag).matches())),
            sparkFlags().stream(),
            Stream.of(javaOpts.split("\\s+")).filter(flag -> !flag.isEmpty()))
        .flatMap(flags -> flags)
        .toList();
  }

  private static List<String> sparkFlags() {
    List<String> flags = new ArrayList<>();
    OPENED_TO_SPARK.stream()
        .filter(WorkerJvm::exists)
        .forEach(name -> flags.add("--add-opens=" + name + "=ALL-UNNAMED"));
    flags.add("-Dio.netty.tryReflectionSetAccessible=true");
    if (Runtime.version().feature() >= 24) {
      flags.addAll(
          List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
    }
    return flags;
  }

  /** The JVM warns about opening a package that it no longer has. */
  private static boolean exists(String moduleAndPackage) {
    String[] names = moduleAndPackage.split("/", 2);
    return ModuleLayer.boot()
        .findModule(names[0])
        .filter(module -> module.getPackages().contains(names[1]))
        .isPresent();
  }
}
