package io.sourcetck.report.internal;

import java.nio.file.Path;

/** Writes words of a command. Names and paths are the user's text, and stay so when pasted. */
public final class Shell {
  /** For a class path that cannot be written out. */
  public static final String CLASS_PATH = asked("CLASSPATH", "the class path of the subject");

  public static final String CLASS_PATH_OF_THE_USER = "--classpath " + CLASS_PATH;

  private Shell() {}

  /** A word that only the reader knows. The shell says what it is if the variable is not set. */
  static String asked(String variable, String meaning) {
    return "\"${" + variable + ":?set it to " + meaning + "}\"";
  }

  public static String word(String text) {
    return text.matches("[\\w./:=+@,-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** A path that does not give the machine away, if it lies in the project or the home folder. */
  public static String path(Path path) {
    Path whole = path.toAbsolutePath().normalize();
    Path here = Path.of("").toAbsolutePath();
    Path home = Path.of(System.getenv().getOrDefault("HOME", "/"));
    if (whole.startsWith(here)) {
      String relative = PathText.of(here.relativize(whole));
      return word(relative.isEmpty() || relative.startsWith("-") ? "./" + relative : relative);
    }
    return home.getNameCount() > 0 && whole.startsWith(home)
        ? "\"$HOME\"/" + word(PathText.of(home.relativize(whole)))
        : word(PathText.of(whole));
  }
}
