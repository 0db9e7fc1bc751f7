package io.sourcetck.internal.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.FixtureContext;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import io.sourcetck.report.Gate;
import io.sourcetck.report.Status;
import io.sourcetck.store.ReadyStore;
import io.sourcetck.store.StoreFixture;
import io.sourcetck.testing.StoredReports;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, away from the checkout. */
@Timeout(120)
class CommandLineJarIT {
  private static final String JAR = "my kit.jar";
  private static final String WITH_SPARK = System.getProperty("java.class.path");

  private final List<ProcessHandle> started = new ArrayList<>();
  private String javaOpts = "";
  private List<String> launcher = List.of();

  @TempDir Path folder;

  @BeforeEach
  void copyJar() throws IOException {
    Files.copy(Path.of(System.getProperty("cli.jar")), folder.resolve(JAR));
  }

  @AfterEach
  void endProcesses() {
    started.forEach(ProcessHandle::destroyForcibly);
  }

  @Test
  void onlyVerifyNeedsSpark() throws Exception {
    StoredReports.write(folder.resolve("Bad"), "Bad", Status.FAILED);

    assertEnds(java("-jar", JAR, "gate", "Bad"), 1, "Bad is NONCONFORMANT");
    assertEnds(java("-jar", JAR, "report", "Bad", "--out", "site"), 0, "report.html");
    assertEnds(java("-jar", JAR, "rules"), 0, "batch-repeatable");
    assertEnds(java("-jar", JAR, "scenarios"), 0, "retention\n  a-replay-from-an-expired-start");
    assertEnds(java("-jar", JAR, "merge", "Bad", "--out", "merged"), 0, "Bad is NONCONFORMANT");
    assertEnds(
        java("-jar", JAR, "--version"), 0, "source-tck " + System.getProperty("cli.version"));
  }

  @Test
  void aWorkerThatCannotStartIsNoVerdict() throws Exception {
    javaOpts = "-XX:+NoSuchFlag";

    assertEnds(verify(Exits.class), 2, "ended early, with status 1");
  }

  @Test
  void aSubjectCannotPassByEndingTheWorker() throws Exception {
    assertEnds(verify(Exits.class), 2, "ended early, with status 0");
  }

  @Test
  void aSubjectCannotPassByEndingAJvmThatHasSpark() throws Exception {
    String classPath = WITH_SPARK + File.pathSeparator + JAR;

    assertEnds(
        java("-cp", classPath, Main.class.getName(), "verify", "--subject", Exits.class.getName()),
        2,
        "told to end during the run");
  }

  @Test
  void hungThreadsAndHooksDoNotKeepTheWorkerAlive() throws Exception {
    assertEnds(verify(LeavesThreads.class), 2, "no broker");
  }

  @Test
  void theWorkerEndsWithTheCommand() throws Exception {
    Path earlier = passOf(Hangs.class);
    Process command = verify(Hangs.class);
    ProcessHandle worker = awaitWorker(command);

    command.toHandle().destroy();
    command.waitFor();
    assertThat(worker.isAlive()).isFalse();
    assertThat(Gate.defaults().check(earlier).exitCode()).isEqualTo(2);
  }

  @Test
  void theWorkerEndsEvenIfTheCommandIsKilledOutright() throws Exception {
    Path earlier = passOf(Hangs.class);
    Process command = verify(Hangs.class);
    ProcessHandle worker = awaitWorker(command);

    command.toHandle().destroyForcibly();
    assertThat(worker.onExit()).succeedsWithin(Duration.ofSeconds(60));
    assertThat(Gate.defaults().check(earlier).exitCode()).isEqualTo(2);
  }

  @Test
  void aRunThatIsToldToEndLeavesNoWorkFolderAndNoVerdict() throws Exception {
    Path work = Files.createDirectory(folder.resolve("work"));
    Process command = verify(HangsInItsRun.class, "--work-dir", "work");
    awaitWorker(command);
    assertThat(work).isNotEmptyDirectory();

    command.toHandle().destroy();
    command.waitFor();

    assertThat(work).isEmptyDirectory();
    assertEnds(java("-jar", JAR, "gate", "target"), 2, "has not finished");
  }

  @Test
  void aStoreThatIsToldToEndRemovesWhatItMade() throws Exception {
    Path data = Files.createDirectory(folder.resolve("data"));
    Files.writeString(
        folder.resolve("a.tck"),
        "format = json\nschema = id BIGINT\noption.path = " + data + "/{name}");
    Process command =
        java("-jar", JAR, "verify", "a.tck", "--classpath", WITH_SPARK, "--profile", "quick");
    while (data.toFile().list().length == 0 && command.isAlive()) {
      Thread.sleep(10);
    }

    assertThat(command.isAlive()).isTrue();
    command.toHandle().destroy();
    command.waitFor();

    assertThat(data).isEmptyDirectory();
  }

  @Test
  void aWriteThatTheEndCutsOffDoesNotMakeItsStoreAgain() throws Exception {
    Path data = Files.createDirectory(folder.resolve("data"));
    Process command = verify(WritesAfterTheEnd.class);
    awaitWorker(command);
    assertThat(data).isNotEmptyDirectory();

    command.toHandle().destroy();
    command.waitFor();

    assertThat(data).isEmptyDirectory();
  }

  @Test
  void aStoreThatAimsAtRealDataIsRefusedWithoutSpark() throws Exception {
    assertEnds(
        java("-jar", JAR, "verify", "--format", "json", "--option", "path=data"), 2, "real data");
    assertEnds(java("-jar", JAR, "verify", "--store", "table"), 2, "needs --format");
  }

  @Test
  void anEarlierPassDoesNotOutliveARunThatCannotWrite() throws Exception {
    StoredReports.write(folder.resolve("out/Plain"), "Plain", Plain.class.getName(), Status.PASSED);
    launcher = List.of("bash", "-c", "ulimit -f 1; exec \"$@\"", "-");

    assertEnds(verify(Plain.class, "--out", "out"), 2, "Cannot write");
    assertEnds(java("-jar", JAR, "gate", "out"), 2, "File too large");
  }

  @Test
  void aFolderThatIsNotAsciiIsFoundInAnAsciiLocale() throws Exception {
    StoredReports.write(
        Path.of(URI.create(folder.toUri() + "out/Pr%C3%BCfung")), "Good", Status.PASSED);
    launcher = List.of("env", "LC_ALL=C");

    assertEnds(java("-jar", JAR, "gate", "out"), 0, "Good is CONFORMANT");
    assertEnds(java("-jar", JAR, "report", "out"), 0, "report.html");
  }

  private Path passOf(Class<?> subject) {
    String name = subject.getSimpleName();
    return StoredReports.write(
        folder.resolve("target/source-tck/" + name), name, subject.getName(), Status.PASSED);
  }

  private ProcessHandle awaitWorker(Process command) {
    assertThat(command.inputReader().lines().anyMatch("hanging"::equals)).isTrue();
    ProcessHandle worker = command.children().findFirst().orElseThrow();
    started.add(worker);
    return worker;
  }

  private Process verify(Class<?> subject, String... options) throws IOException {
    return java(
        Stream.concat(
                Stream.of(
                    "-jar",
                    JAR,
                    "verify",
                    "--classpath",
                    WITH_SPARK,
                    "--subject",
                    subject.getName()),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private Process java(String... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.command().addAll(List.of(args));
    builder.command().addAll(0, launcher);
    builder.environment().put("JAVA_OPTS", javaOpts);
    Process process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
    started.add(process.toHandle());
    return process;
  }

  /** What these commands print fits in the pipe, so they can end before it is read. */
  private static void assertEnds(Process process, int code, String text) throws Exception {
    assertThat(process.waitFor(60, SECONDS)).as("ends").isTrue();
    assertThat(String.join("\n", process.inputReader().lines().toList())).contains(text);
    assertThat(process.exitValue()).isEqualTo(code);
  }

  private abstract static class Misbehaving implements SourceSubject {
    @Override
    public SourceFixture newFixture(FixtureContext context) {
      throw new UnsupportedOperationException();
    }

    static void hang() {
      while (true) {
        LockSupport.park();
      }
    }
  }

  static final class Plain extends Misbehaving {}

  static final class HangsInItsRun implements SourceSubject {
    @Override
    public SourceFixture newFixture(FixtureContext context) {
      System.out.println("hanging");
      Misbehaving.hang();
      return null;
    }
  }

  static final class WritesAfterTheEnd implements SourceSubject {
    @Override
    public SourceFixture newFixture(FixtureContext context) throws Exception {
      StoreFixture fixture =
          ReadyStore.writer("json")
              .withSchema("id BIGINT")
              .withOption("path", Path.of("data").toAbsolutePath() + "/{name}")
              .newFixture(context);
      System.out.println("hanging");
      while (!Thread.interrupted()) {
        LockSupport.park();
      }
      // Unlike a sleep, this outlasts a second interrupt.
      new CompletableFuture<>().completeOnTimeout(null, 300, MILLISECONDS).join();
      Files.createDirectories(Path.of(fixture.fill("data/{name}/_draft")));
      return fixture;
    }
  }

  static final class Exits extends Misbehaving {
    Exits() {
      System.exit(0);
    }
  }

  static final class Hangs extends Misbehaving {
    Hangs() {
      System.out.println("hanging");
      hang();
    }
  }

  static final class LeavesThreads extends Misbehaving {
    LeavesThreads() {
      new Thread(Misbehaving::hang).start();
      Runtime.getRuntime().addShutdownHook(new Thread(Misbehaving::hang));
      throw new IllegalStateException("no broker");
    }
  }
}
