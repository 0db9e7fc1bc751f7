package io.sourcetck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.testing.ListFixture;
import io.sourcetck.testing.ListSource;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of the JVMs that a run starts, and of an earlier release that is none. */
class OtherJvmsTest {
  @TempDir Path folder;

  @Test
  void earlierReleaseThatIsNotThereIsRefused() {
    Settings settings = ListFixture.brisk(folder).withEarlierRelease(folder.resolve("old.jar"));

    assertThatThrownBy(() -> SourceTck.verify(ListFixture.subject(ListSource::new), settings))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("earlier release", "old.jar");
  }

  @Tag("slow")
  @Test
  void earlierReleaseWithoutTheConnectorGivesNoVerdict() throws IOException {
    Settings settings =
        ListFixture.brisk(folder)
            .withEarlierRelease(Files.createDirectory(folder.resolve("empty")))
            .withOnly("an-upgrade-in-the-first-batch");

    assertThat(SourceTck.verify(TextFiles::new, settings).problem().message())
        .contains("used no class of the earlier release");
  }

  @Tag("slow")
  @Test
  @Timeout(300)
  void secondJvmAndItsExecutorEndWithARunThatIsKilled() throws Exception {
    List<String> command =
        new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow()));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("--add-opens"))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            NeverAppends.class.getName(),
            folder.toString()));
    Process run =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    try {
      while (run.isAlive()
          && run.children()
              .flatMap(ProcessHandle::children)
              .noneMatch(OtherJvmsTest::isTheExecutor)) {
        Thread.sleep(100);
      }
      List<ProcessHandle> others = run.descendants().toList();
      run.destroyForcibly();

      assertThat(others).hasSizeGreaterThanOrEqualTo(2);
      for (ProcessHandle other : others) {
        // A process whose parent is gone may stay listed, with no command, until it is reaped.
        while (other.isAlive() && other.info().command().isPresent()) {
          Thread.sleep(100);
        }
      }
    } finally {
      run.destroyForcibly();
    }
  }

  private static boolean isTheExecutor(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("ExecutorMain");
  }

  static final class NeverAppends {
    public static void main(String[] arguments) {
      SourceTck.verify(
          context ->
              new ListFixture(context) {
                @Override
                public void append(List<Long> ids) throws InterruptedException {
                  Thread.currentThread().join();
                }
              },
          Settings.defaults()
              .withCallDeadline(Duration.ofMinutes(5))
              .withReportDirectory(Path.of(arguments[0])));
    }
  }

  private record TextFiles(FixtureContext context) implements SourceFixture {
    @Override
    public Dataset<Row> readStream(SparkSession spark) {
      return spark.readStream().text(context.directory().toString());
    }

    @Override
    public void append(List<Long> ids) throws IOException {
      Files.write(
          context.directory().resolve(ids.get(0) + ".txt"),
          ids.stream().map(String::valueOf).toList());
    }

    @Override
    public long idOf(Row row) {
      return Long.parseLong(row.getString(0));
    }
  }
}
