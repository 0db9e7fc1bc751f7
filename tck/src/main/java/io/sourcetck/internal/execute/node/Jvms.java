package io.sourcetck.internal.execute.node;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The command for a JVM like this one. */
final class Jvms {
  /** Flags that would make two JVMs fight over a port or a file. */
  private static final Pattern NOT_INHERITED =
      Pattern.compile(
          "-agentlib:jdwp.*|-Xrunjdwp.*|-javaagent.*|-XX:StartFlightRecording.*|-Dcom\\.sun\\.management\\..*|-XX:ArchiveClassesAtExit.*|-Xlog.*|-Dspark\\.master=.*");

  private Jvms() {}

  /**
   * Up to the main class.
   *
   * @param home where it keeps its files; it is killed rather than stopped, so the kit cleans up
   */
  static List<String> command(Path home, List<String> flags, String classPath) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(NOT_INHERITED.asMatchPredicate().negate())
        .forEach(command::add);
    command.addAll(flags);
    // It lives for a few batches, so the optimising compiler would only take a core away.
    command.add("-XX:TieredStopAtLevel=1");
    command.add("-Djava.io.tmpdir=" + home);
    // A class path of hundreds of jars is too long for one argument.
    String quoted = classPath.replace("\\", "\\\\").replace("\"", "\\\"");
    Path arguments = home.resolve("arguments");
    Files.writeString(
        arguments,
        "-cp \"" + quoted + "\"",
        Charset.forName(System.getProperty("sun.jnu.encoding")));
    command.add("@" + arguments);
    return command;
  }
}
