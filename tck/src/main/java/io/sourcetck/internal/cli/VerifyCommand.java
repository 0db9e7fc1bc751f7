package io.sourcetck.internal.cli;

import static java.util.Objects.requireNonNull;

import io.sourcetck.Profile;
import io.sourcetck.internal.config.ClassPath;
import io.sourcetck.internal.config.Modules;
import io.sourcetck.report.Subject;
import io.sourcetck.report.internal.SubjectId;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "verify", description = "Checks sources on Spark and writes a report for each.")
final class VerifyCommand implements Callable<Integer> {
  static final Path DEFAULT_REPORTS = Path.of("target", "source-tck");

  /** The launcher's class names, so that the kit need not know the reference source. */
  private static final String DEFAULT_SUBJECTS = "sourcetck.defaultSubjects";

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "CP",
      description = "The subjects and what they need, as for java -cp.")
  private String classPath = "";

  @Option(
      names = "--subject",
      paramLabel = "CLASS",
      description = "A class that implements SourceSubject. May be repeated.")
  private List<String> subjects = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where reports go (default: ${DEFAULT-VALUE}).")
  private Path reports = DEFAULT_REPORTS;

  @Option(names = "--seed", paramLabel = "N", description = "A whole number, or random.")
  private @Nullable String seed;

  @Option(names = "--profile", paramLabel = "P", description = "quick, standard or thorough.")
  private @Nullable Profile profile;

  @Option(names = "--strict", description = "Refuse waivers and advisory findings.")
  private boolean strict;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Play only these areas or scenarios.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--shard",
      paramLabel = "N/COUNT",
      description = "Play one share of the run, such as 2/4.")
  private @Nullable String shard;

  @Option(names = "--replay", paramLabel = "FILE", description = "Run one saved history alone.")
  private @Nullable Path replay;

  @Option(
      names = "--work-dir",
      paramLabel = "DIR",
      description = "Where stores and checkpoints go; on a cluster, a shared folder.")
  private @Nullable Path workDirectory;

  @Option(
      names = "--spark-version",
      paramLabel = "V",
      description = "The Spark release to fetch with Maven and run on.")
  private @Nullable String sparkVersion;

  @Option(
      names = "--earlier-release",
      split = ",",
      paramLabel = "PACKAGE_OR_JAR",
      description = "An earlier release of the connector, to check the upgrade from it.")
  private List<String> earlierRelease = new ArrayList<>();

  private final PrintWriter out;
  private final PrintWriter err;

  VerifyCommand(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> names = subjects.isEmpty() ? defaultSubjects() : subjects;
    EarlierReports earlier =
        new EarlierReports(
            EarlierReports.in(reports, (home, report) -> isOfAny(names, report.subject())),
            "A later verify of this subject could not run, or has not finished.");
    int code = SparkFinder.isInThisJvm() ? runHere(names) : runInWorker(names);
    // A class may also have reports under names that this run does not use.
    earlier.reinstate(subject -> code != Exit.NO_VERDICT || earlier.reached(subject.className()));
    return code;
  }

  private boolean isOfAny(List<String> classNames, Subject subject) {
    return SubjectId.mayBeOneModule(subject.module(), Modules.current(reports))
        && classNames.stream()
            .anyMatch(name -> name.replace('$', '.').equals(subject.className().replace('$', '.')));
  }

  private List<String> defaultSubjects() {
    String names = System.getProperty(DEFAULT_SUBJECTS, "");
    if (names.isEmpty()) {
      throw new CommandException("Name a class to check with --subject.");
    }
    err.println("No --subject was given, so the built-in subjects are checked.");
    return List.of(names.split(","));
  }

  private int runHere(List<String> names) throws IOException, InterruptedException {
    if (!classPath.isEmpty() || sparkVersion != null) {
      throw new CommandException(
          "This JVM has Spark already, so --classpath and --spark-version do not apply:"
              + " give your jars to spark-submit with --jars.");
    }
    properties().forEach(System::setProperty);
    Exit.distrustOtherExits(err);
    return Verification.run(names, out);
  }

  private int runInWorker(List<String> names) throws IOException, InterruptedException {
    ClassPath user = ClassPath.parse(classPath);
    user.missing()
        .forEach(
            entry ->
                err.println("warning: --classpath names " + entry + ", which does not exist."));
    SparkFinder finder =
        new SparkFinder(System.getenv(), MavenReleases.ofUser(System.getenv(), err));
    // The command's own jar comes last: it holds a Jackson, and Spark refuses any but its own.
    ClassPath own = ClassPath.parse(System.getProperty("java.class.path"));
    ClassPath whole = finder.jarsFor(user, sparkVersion).followedBy(user).followedBy(own);
    Map<String, String> properties = properties();
    properties.put(
        "sourcetck.command", OwnWords.of(classPath, sparkVersion, reports, earlierRelease));
    return WorkerJvm.run(whole, properties, names);
  }

  /** Only the options that were given, as each overrides the subject's own setting. */
  private Map<String, String> properties() throws IOException, InterruptedException {
    Map<String, String> properties = new TreeMap<>();

    properties.put(Verification.REPORTS, reports.toAbsolutePath().toString());
    if (seed != null) {
      properties.put("sourcetck.seed", seed);
    }
    if (profile != null) {
      properties.put("sourcetck.profile", profile.name().toLowerCase(Locale.ROOT));
    }
    if (strict) {
      properties.put("sourcetck.strict", "true");
    }
    if (!only.isEmpty()) {
      properties.put("sourcetck.only", String.join(",", only));
    }
    if (shard != null) {
      properties.put("sourcetck.shard", shard);
    }
    if (replay != null) {
      properties.put("sourcetck.replay", replay.toAbsolutePath().toString());
    }
    if (workDirectory != null) {
      properties.put("sourcetck.workDir", workDirectory.toAbsolutePath().toString());
    }
    if (!earlierRelease.isEmpty()) {
      properties.put("sourcetck.earlierRelease", earlierJars().toString());
    }
    return properties;
  }

  private ClassPath earlierJars() throws IOException, InterruptedException {
    Map<Boolean, List<String>> arePackages =
        earlierRelease.stream().collect(Collectors.partitioningBy(Coordinates::areIn));
    return ClassPath.parse(String.join(File.pathSeparator, requireNonNull(arePackages.get(false))))
        .followedBy(
            MavenReleases.ofUser(System.getenv(), err)
                .jarsOf(
                    requireNonNull(arePackages.get(true)).stream()
                        .map(Coordinates::parse)
                        .toList()));
  }
}
