package io.sourcetck.report.internal;

import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the commands that run a fault again, so that they work where they are pasted. */
public final class RerunLines {
  /** One word of a shell command, which may join plain and quoted parts. */
  private static final String WORD = "(?:[^\\s'\"\\\\]++|'[^']*+'|\"[^\"]*+\"|\\\\.)++";

  private static final Pattern REPLAY =
      Pattern.compile("(-Dsourcetck\\.replay=|--replay |--tck-replay=)" + WORD);
  private static final Pattern OUTPUT =
      Pattern.compile(" (?:--out |--tck-reports=|-Dsourcetck\\.reports=)" + WORD);

  /** A flag whose jars lie in a folder that only the machine of the run has. */
  private static final Pattern FOREIGN_JARS =
      Pattern.compile(
          "(?<= )(-cp|--classpath|--jars|--earlier-release) (?=(?:\\S*[:'])?/|'[^']*:/)" + WORD);

  private static final Pattern FOREIGN_PROGRAM =
      Pattern.compile("(?m)^(?:java -jar )?(?='?/|\"\\$HOME\"/)" + WORD + "(?= verify )");

  /** Release 1.0 put a few words before its flags. */
  private static final Pattern BARE_FLAGS =
      Pattern.compile("(?m)^(?:([a-z ,]++): )?(-Dsourcetck\\..*)");

  private static final Pattern OLD_ADVICE =
      Pattern.compile("(?m)^(?=this history, on the command line: )");

  private static final Pattern MAY_BE_SECRET =
      Pattern.compile(
          "(?<= )--((?:\\w+-)?option|conf|store-url|option-set|statement|operation)[ =]("
              + WORD
              + ")");

  private RerunLines() {}

  /**
   * Lets the command ask for each value that a report may not show.
   *
   * @param shown is given a flag, and its value as it was typed
   */
  public static String askingForSecrets(String command, BiPredicate<String, String> shown) {
    return MAY_BE_SECRET
        .matcher(command.replaceAll("(?<= )'(--[\\w-]+)=", "$1 '"))
        .replaceAll(
            flag -> {
              String value = flag.group(2).replaceAll("'([^']*)'|\"([^\"]*)\"|\\\\(.)", "$1$2$3");
              return Matcher.quoteReplacement(
                  shown.test(flag.group(1), value)
                      ? flag.group()
                      : askingFor(flag.group(1), value));
            });
  }

  private static String askingFor(String flag, String value) {
    boolean isAPair = !flag.equals("store-url");
    String key = isAPair ? value.replaceFirst("(?s)=.*", "").replaceAll("[^\\w.-]", "_") : "";
    String variable =
        ("the_" + (isAPair ? key + "_" : "") + flag)
            .replaceAll("\\W", "_")
            .toUpperCase(Locale.ROOT);
    String meaning =
        isAPair ? "the whole pair, which begins with " + key : "the address of the store";
    return "--" + flag + " " + Shell.asked(variable, meaning);
  }

  /** The commands with another replay file, given as a word of the shell. */
  public static String withReplayFile(String rerun, String word) {
    return REPLAY.matcher(rerun).replaceAll("$1" + Matcher.quoteReplacement(word));
  }

  /**
   * Makes a command of each line that holds only flags for the JVM. They go by way of the
   * environment, which reaches the subject's JVM whatever program starts that.
   */
  public static String whole(String rerun) {
    String commands = OLD_ADVICE.matcher(rerun).replaceAll("# ");
    return BARE_FLAGS
        .matcher(commands.replace(": give this to the JVM that runs the subject", ""))
        .replaceAll(
            line ->
                Matcher.quoteReplacement(
                    (line.group(1) == null ? "" : "# " + line.group(1) + "\n")
                        + "JAVA_TOOL_OPTIONS=\"${JAVA_TOOL_OPTIONS-} $(printf '\"%s\" ' "
                        + line.group(2)
                        + " )\" sh -c "
                        + Shell.asked("RUN", "the command that started the run")));
  }

  /** The commands for a reader who has the project and the replay file, on another machine. */
  static String portable(String rerun, String replayFile) {
    String commands = withReplayFile(whole(rerun), "\"$PWD\"/" + Shell.word(replayFile));
    commands = OUTPUT.matcher(commands).replaceAll("");
    commands = FOREIGN_PROGRAM.matcher(commands).replaceAll("source-tck");
    commands =
        FOREIGN_JARS
            .matcher(commands)
            .replaceAll(
                flag -> Matcher.quoteReplacement(flag.group(1) + " " + askedFor(flag.group(1))));
    String first = "# Save the replay file in the folder of your project, and paste there.\n";
    return replayFile.isEmpty() || commands.startsWith(first) ? commands : first + commands;
  }

  private static String askedFor(String flag) {
    return switch (flag) {
      case "--jars" -> Shell.asked("JARS", "the jars of the connector, with commas between them");
      case "--earlier-release" -> Shell.asked("EARLIER", "the jars of the earlier release");
      default -> Shell.CLASS_PATH;
    };
  }
}
