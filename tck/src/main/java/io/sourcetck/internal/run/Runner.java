package io.sourcetck.internal.run;

import static java.util.Objects.requireNonNullElse;

import io.sourcetck.SourceSubject;
import io.sourcetck.SubjectLifecycle;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.code.CodeHints;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.execute.guard.Heap;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.Shutdown;
import io.sourcetck.internal.execute.guard.Stacks;
import io.sourcetck.internal.run.assemble.ReplayFile;
import io.sourcetck.internal.run.assemble.ReportAssembly;
import io.sourcetck.internal.run.explore.Exploration;
import io.sourcetck.internal.run.explore.Planned;
import io.sourcetck.internal.run.explore.RunResult;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Problem.Party;
import io.sourcetck.report.Report;
import io.sourcetck.report.internal.ReportFolder;
import io.sourcetck.report.internal.Reports;
import io.sourcetck.report.internal.Shell;
import io.sourcetck.report.internal.SubjectId;
import io.sourcetck.report.internal.Text;
import io.sourcetck.report.internal.TextReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs targets one at a time, since they share the JVM's Spark context, and writes their reports.
 */
public final class Runner {
  private static final Problem UNFINISHED =
      new Problem(
          Party.UNFINISHED,
          "The run has not finished: it is still going on, or its JVM died.",
          null);

  /** Held by whatever plays on the JVM's Spark context. */
  static final Object TURN = new Object();

  private Runner() {}

  /**
   * Returns a report for each target; with a replay file, for those that it belongs to.
   *
   * @throws IllegalArgumentException if a folder is another subject's, or the replay file is wrong
   */
  public static List<Report> run(List<Target> all) {
    synchronized (TURN) {
      return runInTurn(all);
    }
  }

  private static List<Report> runInTurn(List<Target> all) {
    // A replay file is a setting of the whole call, so any target can name it.
    Optional<ReplayFile> replay =
        all.stream()
            .findFirst()
            .flatMap(any -> any.config().get(Config.REPLAY))
            .map(ReplayFile::read);
    List<Target> targets =
        all.stream().filter(target -> replay.isEmpty() || belongsTo(replay.get(), target)).toList();
    if (replay.isPresent() && targets.isEmpty()) {
      throw new IllegalArgumentException(
          "The replay file is for an option set or an API that the subject does not have");
    }
    // A pinned catalogue that lacks the file's rule would report nothing of it.
    replay
        .filter(file -> Rule.withId(file.rule()).isPresent())
        .ifPresent(
            file ->
                targets.forEach(target -> target.config().get(Config.CATALOGUE).rule(file.rule())));
    Set<String> folders = new HashSet<>();
    for (Target target : targets) {
      if (!folders.add(target.folder().toString().toLowerCase(Locale.ROOT))) {
        throw new IllegalArgumentException(
            "Two subjects are named " + target.name() + ": tell them apart with Settings.withName");
      }
    }
    // Should the JVM die, no subject may be left with the report of an earlier run.
    targets.forEach(Runner::requireOwnFolder);
    StandIns.leave(targets, UNFINISHED);
    Planned replayed = replay.map(Runner::planned).orElse(null);

    return Shutdown.awaiting(() -> runAll(targets, replayed));
  }

  private static List<Report> runAll(List<Target> targets, @Nullable Planned replay) {
    List<Report> reports = new ArrayList<>();
    while (reports.size() < targets.size()) {
      SourceSubject subject = targets.get(reports.size()).subject();
      reports.addAll(
          runSubject(
              targets.stream()
                  .skip(reports.size())
                  .takeWhile(target -> isOf(subject, target))
                  .toList(),
              replay));
    }
    return List.copyOf(reports);
  }

  @SuppressWarnings("ReferenceEquality") // Each instance has a set-up of its own.
  private static boolean isOf(SourceSubject subject, Target target) {
    return target.subject() == subject;
  }

  private static void requireOwnFolder(Target target) {
    ReportStore.rivalOf(target)
        .ifPresent(
            rival -> {
              String message =
                  "Two subjects are named %s, %s and %s: tell them apart with Settings.withName. If the second is gone, delete %s."
                      .formatted(
                          target.name(),
                          SubjectId.ownerOf(target.className()),
                          rival,
                          Shell.path(ReportStore.homeOf(target)));
              StandIns.leave(List.of(target), new Problem(Party.SETUP, message, null));
              throw new IllegalArgumentException(message);
            });
  }

  /** Runs the targets of one subject, between its set-up and its tear-down. */
  private static List<Report> runSubject(List<Target> targets, @Nullable Planned replay) {
    Target last = targets.get(targets.size() - 1);
    List<Report> reports = new ArrayList<>();
    List<ReportAssembly> assemblies = new ArrayList<>();
    Optional<Problem> tearDown;
    try {
      Problem setUp = inLifecycle(last, "setUp()", SubjectLifecycle::setUp).orElse(null);
      targets.forEach(target -> reports.add(run(target, replay, setUp, assemblies)));
    } finally {
      tearDown = inLifecycle(last, "tearDown()", SubjectLifecycle::tearDown);
    }
    Report report = reports.get(reports.size() - 1);
    if (tearDown.isPresent() && report.problem() == null) {
      Report spoilt =
          Reports.withProblem(
              report, assemblies.get(assemblies.size() - 1).redacted(tearDown.get()));
      ReportFolder.write(spoilt, ReportStore.folderOf(last, report));
      reports.set(reports.size() - 1, spoilt);
    }
    return reports;
  }

  private static Optional<Problem> inLifecycle(
      Target target, String name, FailableConsumer<SubjectLifecycle, Exception> call) {
    boolean interrupted = Thread.interrupted();
    try {
      if (target.subject() instanceof SubjectLifecycle lifecycle) {
        call.accept(lifecycle);
      }
      return Optional.empty();
    } catch (RunProblem e) {
      return Optional.of(e.problem());
    } catch (Exception | LinkageError | AssertionError | OutOfMemoryError e) {
      return Optional.of(
          new Problem(
              Party.FIXTURE,
              "The subject's " + name + " threw " + Stacks.rootCause(e),
              Stacks.of(e)));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean belongsTo(ReplayFile replay, Target target) {
    return Objects.equals(replay.optionSet(), target.optionSet())
        && (replay.api() == target.api() || target.config().get(Config.APIS).size() == 1);
  }

  private static Planned planned(ReplayFile replay) {
    return new Planned(replay.history(), Rule.withId(replay.rule()).orElse(null), null, null);
  }

  /** Adds its assembly to the list, since only that knows the secrets that the run saw. */
  private static Report run(
      Target target,
      @Nullable Planned replay,
      @Nullable Problem setUp,
      List<ReportAssembly> assemblies) {
    Instant startedAt = Instant.now();
    Exploration exploration = new Exploration(target);
    Map<String, CodeHints.Result> hints = Map.of();
    Problem problem = setUp;
    HeapWatch heap = new HeapWatch(ReportStore.homeOf(target));
    try {
      if (setUp == null) {
        hints = readCode(target);
        exploration.run(replay, replay == null ? ReportStore.earlierFaults(target) : List.of());
      }
    } catch (RunProblem e) {
      problem = e.problem();
    } catch (Exception | LinkageError | AssertionError | VirtualMachineError e) {
      Heap.makeRoom();
      problem = RunProblem.kit(e).problem();
    } finally {
      heap.close();
    }
    Shutdown.requireNotBegun();
    // Another JVM may have taken the folder at the same moment.
    requireOwnFolder(target);
    RunResult result = exploration.result();
    Optional<Problem> memory = Heap.problemBehind(stacksIn(result, problem));
    Target placed = ReportStore.placed(target);
    ReportAssembly assembly =
        new ReportAssembly(
            placed, memory.isPresent() ? withoutFaults(result) : result, hints, startedAt);
    assemblies.add(assembly);
    Report report = assembly.report(memory.orElse(problem));
    ReportStore.write(placed, report, assembly.replayFiles());
    // A caller that only asserts on the report prints nothing of one that passes.
    TextReport.unusedWaivers(report)
        .forEach(line -> System.err.println("[" + Text.line(target.name()) + "] " + line));
    return report;
  }

  /** The words and the stack of every call that threw or hung. */
  private static List<String> stacksIn(RunResult result, @Nullable Problem problem) {
    return Stream.concat(
            result.faults().values().stream()
                .flatMap(fault -> Stream.ofNullable(fault.anomaly().failure()))
                .map(failure -> failure.message() + "\n" + failure.stack()),
            Stream.ofNullable(problem)
                .map(each -> each.message() + "\n" + requireNonNullElse(each.stackTrace(), "")))
        .toList();
  }

  /** Any call can fail or stall in a JVM without memory, so none of them shows a fault. */
  private static RunResult withoutFaults(RunResult result) {
    return new RunResult(
        Map.of(),
        result.evidence(),
        result.capabilities(),
        result.ruledOut(),
        result.readOnly(),
        result.options(),
        result.effort(),
        result.reach(),
        result.situations(),
        result.connector());
  }

  /** Runs the bytecode checks, if the subject asks for them. */
  private static Map<String, CodeHints.Result> readCode(Target target) {
    List<String> packages = target.config().get(Config.CODE_PACKAGES);
    try {
      return packages.isEmpty() ? Map.of() : CodeHints.inPackages(packages);
    } catch (IllegalArgumentException e) {
      throw RunProblem.setup("Settings.withCodeHints: " + e.getMessage());
    }
  }
}
