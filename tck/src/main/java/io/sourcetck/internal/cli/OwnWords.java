package io.sourcetck.internal.cli;

import static java.util.stream.Collectors.joining;

import io.sourcetck.report.internal.Shell;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Spells the running {@code verify} command, so that a report can say how to run it again. */
final class OwnWords {
  /** How the launcher script was called. */
  private static final String LAUNCHER = "sourcetck.launcher";

  /** A report caps its texts, and a line that is cut short would not work. */
  private static final int LONGEST_CLASS_PATH = 3000;

  private OwnWords() {}

  static String of(VerifyFlags typed, ParseResult parsed) {
    String classPath = typed.classPath;
    List<String> words = new ArrayList<>(List.of(program(), "verify"));
    if (typed.file != null) {
      words.add(Shell.path(typed.file));
    }
    typed.packages.forEach(each -> words.add("--packages " + Shell.word(each)));
    typed.jars.forEach(jar -> words.add("--jars " + spell(jar)));
    VerifyFlags.parser().getCommandSpec().mixins().values().stream()
        .flatMap(mixin -> mixin.options().stream())
        .map(OptionSpec::longestName)
        .filter(parsed::hasMatchedOption)
        .forEach(name -> words.addAll(spell(parsed.matchedOption(name))));
    if (!classPath.isBlank()) {
      String entries = spell(classPath);
      words.add(
          entries.length() <= LONGEST_CLASS_PATH
              ? "--classpath " + entries
              : Shell.CLASS_PATH_OF_THE_USER);
    }
    if (typed.sparkVersion != null) {
      words.add("--spark-version " + Shell.word(typed.sparkVersion));
    }
    typed.earlierRelease.forEach(
        entry ->
            words.add("--earlier-release " + (Coordinates.areIn(entry) ? entry : spell(entry))));
    if (!typed.reports.equals(VerifyFlags.DEFAULT_REPORTS)) {
      words.add("--out " + Shell.path(typed.reports));
    }
    return String.join(" ", words);
  }

  private static String program() {
    String launcher = System.getProperty(LAUNCHER, "");
    if (!launcher.isEmpty()) {
      return launcher.contains("/")
          ? runnable(Shell.path(Path.of(launcher)))
          : Shell.word(launcher);
    }
    String own = System.getProperty("java.class.path");
    return own.endsWith(".jar") && !own.contains(File.pathSeparator)
        ? "java -jar " + spell(own)
        : "java -cp "
            + spell(own)
            + " "
            + System.getProperty("sun.java.command", "").replaceFirst("(?s) .*", "");
  }

  private static String runnable(String path) {
    return path.contains("/") ? path : "./" + path;
  }

  private static String spell(String classPath) {
    return Stream.of(classPath.strip().split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Shell.path(Path.of(entry)))
        .collect(joining(File.pathSeparator));
  }

  private static List<String> spell(OptionSpec given) {
    String name = given.longestName();
    return given.typeInfo().isBoolean()
        ? List.of(name + "=" + given.getValue())
        : given.originalStringValues().stream()
            .map(value -> name + " " + Shell.word(value))
            .toList();
  }
}
