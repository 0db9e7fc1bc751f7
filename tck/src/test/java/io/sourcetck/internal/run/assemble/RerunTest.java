package io.sourcetck.internal.run.assemble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.config.Targets;
import io.sourcetck.report.internal.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Pastes a published page's lines into a shell, in another folder than that of the run. */
@Timeout(120)
class RerunTest {
  private static final Path STORED = Path.of("src/test/resources");
  private static final String REPLAY = "replay-batch-after-restart.json";
  private static final String START = "java '" + Program.class.getName() + "'";

  @TempDir Path folder;

  /** Stands in for a user's main, and tells what the kit would play. It starts no Spark. */
  static final class Program {
    public static void main(String[] args) {
      Target target = Targets.of(context -> null, Config.defaults()).get(0);
      System.out.println("replay " + target.config().get(Config.REPLAY).map(Files::exists));
      System.out.println("seed " + target.config().get(Config.SEED));
      System.out.println(Rerun.of(target, REPLAY));
    }
  }

  @Test
  void aProgramGetsItsOwnCommand() throws Exception {
    List<String> lines = published(linesOf(START.replace("java ", "java -Dsourcetck.seed=7 ")));

    assertThat(lines).hasSize(2).allMatch(line -> line.startsWith("java -cp "));
    assertThat(paste(lines.get(0))).contains("replay Optional[true]");
    assertThat(paste(lines.get(1))).contains("replay Optional.empty", "seed 7");
  }

  @Test
  void aProgramWithArgumentsIsAskedForAndTheyAreNotShown() throws Exception {
    String rerun = linesOf(START + " opensesame");

    assertThat(rerun).doesNotContain("opensesame");
    // The next test pastes this form.
    assertThat(published(rerun)).hasSize(2).allMatch(line -> line.contains(" sh -c \"${RUN:?"));
  }

  @Test
  void theBareFlagsOfReleaseOneBecomeCommands() throws Exception {
    List<String> lines = published(STORED.resolve("release-1.0/Orders/report.json"));

    assertThat(lines).hasSize(2);
    assertThat(paste(lines.get(0))).contains("replay Optional[true]");
    assertThat(paste("unset RUN; " + lines.get(1))).contains("RUN: set it to the command that");
  }

  private String linesOf(String command) throws Exception {
    String said = shell(Files.createDirectories(folder.resolve("run")), command);
    return said.substring(said.indexOf("# This history alone")).strip();
  }

  private List<String> published(String rerun) throws IOException {
    String json = Files.readString(STORED.resolve("release-1.1/Orders/report.json"));
    String field = "\"rerun\" : \"" + StringEscapeUtils.escapeJson(rerun) + '"';
    return published(
        Files.writeString(
            folder.resolve("report.json"),
            json.replaceAll("\"rerun\" : \".*\"", Matcher.quoteReplacement(field))));
  }

  /** The commands of the first fault, as a browser shows them. */
  private List<String> published(Path report) throws IOException {
    Path page = Site.copyTo(List.of(report), folder.resolve("site")).get(0);
    return Pattern.compile("(?s)Run it again</h4><pre>(.*?)</pre>")
        .matcher(Files.readString(page))
        .results()
        .limit(1)
        .flatMap(block -> StringEscapeUtils.unescapeHtml4(block.group(1)).lines())
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  private String paste(String line) throws Exception {
    Path project = Files.createDirectories(folder.resolve("my project"));
    Files.writeString(project.resolve(REPLAY), "{}");
    return shell(project, line);
  }

  private static String shell(Path in, String line) throws Exception {
    ProcessBuilder shell = new ProcessBuilder("bash", "-c", line);
    shell
        .environment()
        .putAll(
            Map.of(
                "CLASSPATH",
                System.getProperty("java.class.path"),
                "PATH",
                Path.of(System.getProperty("java.home"), "bin") + ":" + System.getenv("PATH"),
                "RUN",
                START));
    shell.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    Process process = shell.directory(in.toFile()).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
