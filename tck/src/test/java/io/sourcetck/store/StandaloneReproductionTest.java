package io.sourcetck.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.SourceTck;
import io.sourcetck.report.Connector;
import io.sourcetck.report.Report;
import io.sourcetck.report.Reproduction;
import io.sourcetck.testing.ListFixture;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reproduction of a fault on a ready-made store, run as its opening comment says. */
@Tag("slow")
class StandaloneReproductionTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  @Test
  void onFilesItNeedsOnlySpark() throws Exception {
    ReadyStore files =
        ReadyStore.writer("parquet").withOption("path", "{dir}").withToleratedLoss(false);
    Report report = verify(files, "retention");
    String withoutTheKit =
        Stream.of(CLASS_PATH.split(File.pathSeparator))
            .filter(entry -> entry.endsWith(".jar") && !entry.contains("source-tck"))
            .collect(joining(File.pathSeparator));

    String output = run(reproductionIn(report, "retention-of-unread"), withoutTheKit, Map.of());

    assertThat(output).containsPattern("Expected: \\[1.*]\\RArrived:  \\[");
    Connector connector = report.subject().connector();
    assertThat(connector.version()).isEqualTo(report.environment().spark());
    assertThat(connector.jar()).startsWith("spark-sql_");
    assertThat(connector.options()).containsOnlyKeys("path");
  }

  @Test
  void onADatabaseItTakesTheSecretFromTheEnvironment() throws Exception {
    String url = "jdbc:h2:mem:{name};PASSWORD=open-sesame";
    ReadyStore table =
        ReadyStore.jdbc(url, IdCursor.class.getName())
            .withOption("url", "{url}")
            .withOption("table", "{table}");
    Report report = verify(table, "a-transaction-that-is-overtaken");
    Reproduction program = reproductionIn(report, "transactions-are-exact");

    String output = run(program, CLASS_PATH, Map.of("REPRODUCE_URL", url));

    assertThat(output).containsPattern("Expected: \\[1, 2]\\RArrived:  \\[2]");
    assertThat(report.toString()).doesNotContain("open-sesame");
    assertThat(program.source()).doesNotContain("import io.sourcetck");
  }

  private Report verify(ReadyStore store, String part) {
    return SourceTck.verify(
        store, ListFixture.brisk(folder.resolve("reports")).withOnly(part).withFailFast());
  }

  private static Reproduction reproductionIn(Report report, String rule) {
    return report.result(rule).faults().get(0).reproduction();
  }

  private String run(Reproduction program, String classPath, Map<String, String> variables)
      throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Pattern.compile("--add-opens=\\S+")
        .matcher(program.source())
        .results()
        .forEach(flag -> command.add(flag.group()));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", classPath));
    command.add(Files.writeString(folder.resolve(program.file()), program.source()).toString());
    ProcessBuilder java =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    java.environment().putAll(variables);
    Process process = java.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s%n%s", program.source(), output).isOne();
    return output;
  }
}
