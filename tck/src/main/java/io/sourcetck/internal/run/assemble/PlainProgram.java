package io.sourcetck.internal.run.assemble;

import static java.util.stream.Collectors.joining;

import io.sourcetck.report.internal.Shell;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The command of a JVM that runs a user's own {@code main}, in two parts that further flags can
 * stand between.
 */
record PlainProgram(String java, String main) {
  /** A report caps its texts, and a line that is cut short would not work. */
  private static final int LONGEST_CLASS_PATH = 3000;

  /** Nothing if the program has arguments or properties of its own, since any may be a secret. */
  static Optional<PlainProgram> ofThisJvm() {
    String main = System.getProperty("sun.java.command", "");
    List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
    if (!main.matches("\\S+")
        || flags.stream().anyMatch(flag -> flag.matches("(?s)-D(?!sourcetck\\.).*"))) {
      return Optional.empty();
    }
    List<String> words = new ArrayList<>(List.of("java"));
    flags.stream()
        .filter(flag -> flag.matches("--add-(opens|exports)=.*|-X(mx|ss).*"))
        .forEach(flag -> words.add(Shell.word(flag)));
    String classPath = System.getProperty("java.class.path", "");
    if (classPath.equals(main) && main.endsWith(".jar")) {
      return Optional.of(
          new PlainProgram(String.join(" ", words), "-jar " + Shell.path(Path.of(main))));
    }
    words.add("-cp " + spell(classPath));
    return Optional.of(new PlainProgram(String.join(" ", words), Shell.word(main)));
  }

  private static String spell(String classPath) {
    List<Path> entries = Stream.of(classPath.split(File.pathSeparator, -1)).map(Path::of).toList();
    String spelled =
        entries.stream()
            .map(entry -> Shell.path(withItsFolder(entry, entries)))
            .distinct()
            .collect(joining(File.pathSeparator));
    return spelled.length() <= LONGEST_CLASS_PATH ? spelled : Shell.CLASS_PATH;
  }

  /** The JVM has spelled out each {@code jars/*}, which for Spark's is far too long. */
  private static Path withItsFolder(Path entry, List<Path> all) {
    File[] jars =
        entry
            .toAbsolutePath()
            .resolveSibling("")
            .toFile()
            .listFiles((in, name) -> name.endsWith(".jar"));
    boolean allAreThere =
        entry.toString().endsWith(".jar")
            && jars != null
            && jars.length > 1
            && Stream.of(jars).allMatch(jar -> all.contains(entry.resolveSibling(jar.getName())));
    return allAreThere ? entry.resolveSibling("*") : entry;
  }
}
