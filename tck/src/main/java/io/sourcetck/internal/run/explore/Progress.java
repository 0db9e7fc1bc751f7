package io.sourcetck.internal.run.explore;

import static java.util.Objects.requireNonNullElse;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.diagnose.Diagnosis;
import io.sourcetck.internal.execute.spark.SparkVersions;
import io.sourcetck.report.internal.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells each fault as it comes, and breaks any long silence with what the run is doing. */
final class Progress implements AutoCloseable {
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);

  /** Gradle hides what a test prints to {@code System.err}, but shows its JVM's own stream. */
  private static final @Nullable PrintStream PAST_GRADLE =
      System.getProperty("org.gradle.test.worker") == null
          ? null
          : new PrintStream(
              new FileOutputStream(FileDescriptor.err), true, Charset.defaultCharset());

  private final Target target;
  private final ScheduledExecutorService heartbeat =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread thread = new Thread(work, "source-tck progress");
            thread.setDaemon(true);
            return thread;
          });
  private volatile long toldNanos = System.nanoTime();
  private volatile String status = "playing the first history";
  private volatile @Nullable String diagnosis;
  private volatile long diagnosisBeganNanos;
  private long paceBeganNanos = System.nanoTime();

  Progress(Target target) {
    this.target = target;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It beats until close().
  void start() {
    if (target.config().get(Config.PROGRESS)) {
      heartbeat.scheduleWithFixedDelay(this::breakTheSilence, 1, 1, TimeUnit.SECONDS);
      tell("starting Spark " + SparkVersions.spark());
    }
  }

  private void breakTheSilence() {
    if (System.nanoTime() - toldNanos > LONGEST_SILENCE.toNanos()) {
      String of = diagnosis;
      print(
          of == null
              ? status
              : "shrinking and explaining %s, for %s now"
                  .formatted(
                      of,
                      Text.duration(Duration.ofNanos(System.nanoTime() - diagnosisBeganNanos))));
    }
  }

  /** Spark's start says nothing about the pace of the rest. */
  void startTheClock() {
    paceBeganNanos = System.nanoTime();
  }

  /** Takes the histories after the first, and how many of them are done. */
  void reached(int done, List<Planned> all) {
    String left = "";
    // A few histories say little, above all where the later ones are being played beside them.
    if (done >= all.size() / 4 && done > 0) {
      double share = (double) steps(all.subList(done, all.size())) / steps(all.subList(0, done));
      long nanos = (long) ((System.nanoTime() - paceBeganNanos) * share);
      left = ", about " + Text.duration(Duration.ofNanos(nanos)) + " left";
    }
    status =
        "%s of %s histories done%s; now: %s"
            .formatted(done + 1, all.size() + 1, left, all.get(done).history().name());
  }

  private static long steps(List<Planned> some) {
    return some.stream().mapToLong(each -> each.history().steps().size()).sum();
  }

  /** The anomaly's message stays for the report, which removes its secrets. */
  <T> T diagnosing(Anomaly anomaly, Supplier<T> work) {
    String what =
        "%s in \"%s\"".formatted(Diagnosis.kindOf(anomaly), anomaly.trace().history().name());
    diagnosisBeganNanos = System.nanoTime();
    diagnosis = what;
    tell("saw " + what);
    try {
      return work.get();
    } finally {
      diagnosis = null;
      paceBeganNanos += System.nanoTime() - diagnosisBeganNanos;
    }
  }

  /** A later view of the fault may give it another rule or another id, so neither is told yet. */
  void foundAFault(boolean waived) {
    tell(
        waived
            ? "that is a waived fault"
            : "that is a new fault, which gets its id when the run ends");
  }

  void found(String id) {
    tell((target.waiverOfFault(id).isPresent() ? "found, and waived: " : "found: ") + id);
  }

  /** A scenario's own test is about to say the same. */
  private void tell(String line) {
    if (!target.config().get(Config.IN_CODE)) {
      print(line);
    }
  }

  private void print(String line) {
    toldNanos = System.nanoTime();
    target
        .config()
        .get(Config.CONSOLE)
        .orElse(requireNonNullElse(PAST_GRADLE, System.err)::println)
        .accept(Text.line("[" + target.folder().getFileName() + "] " + line));
  }

  @Override
  public void close() {
    heartbeat.shutdownNow();
  }
}
