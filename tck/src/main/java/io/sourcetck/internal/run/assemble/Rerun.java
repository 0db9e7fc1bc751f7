package io.sourcetck.internal.run.assemble;

import io.sourcetck.internal.config.BuildFolder;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.report.internal.RerunLines;
import io.sourcetck.report.internal.Shell;
import io.sourcetck.store.ReadyStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the commands that run a failure again, for the tool that started this run. */
final class Rerun {
  /** The command line's own words, up to the class of the subject. */
  private static final String COMMAND = "sourcetck.command";

  private static final String FLAG = "--";
  private static final String PROPERTY = "-Dsourcetck.";

  private Rerun() {}

  /**
   * A way to start a run.
   *
   * @param command empty where it is not known
   * @param prefix what stands before the name of an option
   * @param ending what follows the options
   */
  private record Launch(String command, String prefix, String ending) {
    Launch(String command, String prefix) {
      this(command, prefix, "");
    }

    String with(Map<String, String> options) {
      StringBuilder line = new StringBuilder(command);
      options.forEach(
          (name, value) -> {
            line.append(' ').append(prefix).append(name);
            if (prefix.equals(PROPERTY) || !name.equals("strict")) {
              line.append(prefix.equals(FLAG) ? ' ' : '=').append(value);
            }
          });
      return RerunLines.whole((line + " " + ending).strip());
    }
  }

  static String of(Target target, String replayFile) {
    Config config = target.config();
    Launch launch = launchOf(target);
    Map<String, String> alone = new LinkedHashMap<>();
    alone.put("replay", Shell.path(target.folder().resolve(replayFile)));
    Map<String, String> whole = new LinkedHashMap<>();
    whole.put("seed", config.get(Config.SEED).toString());
    whole.put("profile", config.get(Config.PROFILE).name().toLowerCase(Locale.ROOT));
    if (config.get(Config.STRICT)) {
      Stream.of(alone, whole).forEach(options -> options.put("strict", "true"));
    }
    String history = "# This history alone\n" + launch.with(alone);
    return config.get(Config.REPLAY).isPresent()
        ? history
        : history + "\n# The whole run\n" + launch.with(whole);
  }

  /**
   * Whether the command line's {@code verify} runs a ready-made store, so that its user has no
   * code.
   */
  static boolean isOfAFormat(Target target) {
    return target.subject() instanceof ReadyStore
        && (System.getProperty(COMMAND) != null
            || callers().stream().anyMatch(name -> name.startsWith("io.sourcetck.internal.cli.")));
  }

  private static List<String> callers() {
    return Stream.of(new Throwable().getStackTrace()).map(StackTraceElement::getClassName).toList();
  }

  private static Launch launchOf(Target target) {
    Optional<String> python = target.config().get(Config.PYTHON_COMMAND);
    if (python.isPresent()) {
      int prefix = python.get().lastIndexOf(' ');
      return new Launch(python.get().substring(0, prefix), python.get().substring(prefix + 1));
    }
    String verify = System.getProperty(COMMAND, "");
    if (!verify.isEmpty()) {
      boolean isInTheWords = target.subject() instanceof ReadyStore;
      return new Launch(
          verify + (isInTheWords ? "" : " --subject " + Shell.word(target.className())), FLAG);
    }
    Optional<String> test = testClassOf(target);
    if (BuildFolder.isGradles()) {
      boolean wrapped = Files.exists(Path.of("gradlew"));
      return new Launch(
          (wrapped ? "./gradlew" : "gradle")
              + " test"
              + test.map(name -> " --tests " + Shell.word(name)).orElse(""),
          PROPERTY);
    }
    // A program that merely runs in a project's folder is not run again by its tests.
    if (Files.exists(Path.of("pom.xml"))
        && (test.isPresent() || System.getProperty("basedir") != null)) {
      return new Launch(
          (Files.exists(Path.of("mvnw")) ? "./mvnw" : "mvn")
              + test.map(name -> mavenGoal(name) + " -DfailIfNoTests=false").orElse(" test"),
          PROPERTY);
    }
    return PlainProgram.ofThisJvm()
        .map(program -> new Launch(program.java(), PROPERTY, program.main()))
        .orElse(new Launch("", PROPERTY));
  }

  /** The last flags let the line work from the root of a build with several modules too. */
  private static String mavenGoal(String test) {
    return test.matches(".*IT(Case)?")
        ? " verify -Dit.test=" + Shell.word(test) + " -Dfailsafe.failIfNoSpecifiedTests=false"
        : " test -Dtest=" + Shell.word(test) + " -Dsurefire.failIfNoSpecifiedTests=false";
  }

  /** The conformance test itself, or else the class of the method that JUnit called. */
  private static Optional<String> testClassOf(Target target) {
    if (!target.config().get(Config.CLASS_NAME).isEmpty()) {
      return Optional.of(target.className());
    }
    List<String> callers = callers();
    if (callers.stream().noneMatch(name -> name.startsWith("org.junit."))) {
      return Optional.empty();
    }
    return callers.stream()
        .takeWhile(name -> !name.startsWith("org.junit."))
        .filter(name -> !name.matches("(java|jdk|sun)\\..*"))
        .reduce((inner, outer) -> outer);
  }
}
