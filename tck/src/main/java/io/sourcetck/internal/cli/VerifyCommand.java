package io.sourcetck.internal.cli;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.config.ClassPath;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Modules;
import io.sourcetck.internal.config.Targets;
import io.sourcetck.report.Report;
import io.sourcetck.report.Subject;
import io.sourcetck.report.internal.SubjectId;
import io.sourcetck.store.ReadyStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(name = "verify", description = "Checks sources on Spark and writes a report for each.")
final class VerifyCommand implements Callable<Integer> {
  /** The launcher's class names, so that the kit need not know the reference source. */
  private static final String DEFAULT_SUBJECTS = "sourcetck.defaultSubjects";

  @Mixin private VerifyFlags typed = new VerifyFlags();

  @Spec private @Nullable CommandSpec spec;

  private final Environment environment = new Environment(System.getenv());
  private final PrintWriter out;
  private final PrintWriter err;

  VerifyCommand(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    ParseResult parsed = requireNonNull(spec).commandLine().getParseResult();
    List<String> arguments =
        new ArrayList<>(
            typed.file == null ? List.of() : VerifyFile.flagsIn(typed.file, environment));
    arguments.addAll(parsed.originalArgs().subList(1, parsed.originalArgs().size()));
    VerifyFlags flags = VerifyFlags.parse(arguments);
    if (flags.reproduction != null) {
      return reproduce(flags.reproduction, flags);
    }
    List<String> classNames = classNames(flags, arguments);
    EarlierReports earlier =
        new EarlierReports(
            EarlierReports.in(flags.reports, concerning(flags, classNames)),
            "A later verify of this subject could not run, or has not finished.");
    if (flags.store.nameAStore()) {
      CommandException.onBadInput(() -> flags.readyStore(environment).validate());
    }
    int code =
        SparkFinder.isInThisJvm()
            ? runHere(flags, classNames)
            : runInWorker(flags, classNames, arguments, parsed);
    // A class may also have reports under names that this run does not use.
    earlier.reinstate(subject -> code != Exit.NO_VERDICT || earlier.reached(subject.className()));
    return code;
  }

  private int reproduce(Path program, VerifyFlags flags) throws IOException, InterruptedException {
    if (!Files.isRegularFile(program) || !program.toString().endsWith(".java")) {
      throw new CommandException(
          "--reproduce takes a .java file from a report's folder, which " + program + " is not.");
    }
    return WorkerJvm.runSource(new WorkerClassPath(flags, err).whole(), program);
  }

  private List<String> classNames(VerifyFlags flags, List<String> arguments) {
    if (flags.store.nameAStore()) {
      if (!flags.subjects.isEmpty()) {
        throw new CommandException(
            "Give --subject for a class of your own or --format for a ready-made store, and not both.");
      }
      return List.of();
    }
    ParseResult all = VerifyFlags.parser().parseArgs(arguments.toArray(String[]::new));
    requireNonNull(all.commandSpec().mixins().get("store")).options().stream()
        .filter(option -> all.hasMatchedOption(option.longestName()))
        .findFirst()
        .ifPresent(
            option -> {
              throw new CommandException(
                  option.longestName() + " describes a ready-made store, which needs --format.");
            });
    return flags.subjects.isEmpty() ? defaultSubjects(flags) : flags.subjects;
  }

  /** All ready-made stores are of one class, so their names tell them apart. */
  private BiPredicate<Path, Report> concerning(VerifyFlags flags, List<String> classNames) {
    Set<String> names = new HashSet<>();
    if (flags.store.nameAStore()) {
      CommandException.onBadInput(
          () -> {
            ReadyStore store = flags.readyStore(environment);
            Targets.of(store, Config.of(store.settings()))
                .forEach(target -> names.add(target.name()));
          });
    }
    return (home, report) -> {
      Subject subject = report.subject();
      return SubjectId.mayBeOneModule(subject.module(), Modules.current(flags.reports))
          && (names.contains(subject.name())
              || classNames.stream()
                  .anyMatch(
                      name ->
                          name.replace('$', '.').equals(subject.className().replace('$', '.'))));
    };
  }

  private List<String> defaultSubjects(VerifyFlags flags) {
    String names = System.getProperty(DEFAULT_SUBJECTS, "");
    if (names.isEmpty()
        || flags.file != null
        || !flags.packages.isEmpty()
        || !flags.jars.isEmpty()) {
      throw new CommandException(
          "Name a class to check with --subject, or a format with --format.");
    }
    err.println("No --subject was given, so the built-in subjects are checked.");
    return List.of(names.split(","));
  }

  private int runHere(VerifyFlags flags, List<String> classNames)
      throws IOException, InterruptedException {
    if (!flags.classPath.isEmpty()
        || flags.sparkVersion != null
        || !flags.jars.isEmpty()
        || !flags.packages.isEmpty()) {
      throw new CommandException(
          "This JVM has Spark already, so --classpath and --spark-version do not apply:"
              + " give your jars to spark-submit with --jars or --packages.");
    }
    properties(flags).forEach(System::setProperty);
    Exit.distrustOtherExits(err);
    return Verification.run(flags, classNames, out);
  }

  private int runInWorker(
      VerifyFlags flags, List<String> classNames, List<String> arguments, ParseResult parsed)
      throws IOException, InterruptedException {
    ClassPath whole = new WorkerClassPath(flags, err).whole();
    Map<String, String> properties = properties(flags);
    properties.put("sourcetck.command", OwnWords.of(typed, parsed));
    return WorkerJvm.run(whole, properties, classNames, arguments);
  }

  private Map<String, String> properties(VerifyFlags flags)
      throws IOException, InterruptedException {
    Map<String, String> properties = flags.properties();
    if (!flags.earlierRelease.isEmpty()) {
      properties.put(
          "sourcetck.earlierRelease",
          new WorkerClassPath(flags, err).ofTheEarlierRelease().toString());
    }
    return properties;
  }
}
