package io.sourcetck.internal.cli;

import io.sourcetck.Profile;
import io.sourcetck.store.ReadyStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** All that {@code verify} can be told, on the command line or in a file. */
@Command
final class VerifyFlags {
  static final Path DEFAULT_REPORTS = Path.of("target", "source-tck");

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "Holds any of these options, as key = value.")
  @Nullable Path file;

  @Option(
      names = "--packages",
      split = ",",
      paramLabel = "G:A:V",
      description = "Maven coordinates of the connector and its drivers.")
  List<String> packages = new ArrayList<>();

  @Option(
      names = "--jars",
      split = ",",
      paramLabel = "JAR",
      description = "Jars of the connector and its drivers.")
  List<String> jars = new ArrayList<>();

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "CP",
      description = "The subjects and what they need, as for java -cp.")
  String classPath = "";

  @Option(
      names = "--subject",
      paramLabel = "CLASS",
      description = "A class that implements SourceSubject. May be repeated.")
  List<String> subjects = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where reports go (default: ${DEFAULT-VALUE}).")
  Path reports = DEFAULT_REPORTS;

  @Option(names = "--seed", paramLabel = "N", description = "A whole number, or random.")
  @Nullable String seed;

  @Option(names = "--profile", paramLabel = "P", description = "quick, standard or thorough.")
  @Nullable Profile profile;

  @Option(names = "--strict", description = "Refuse waivers and advisory findings.")
  boolean strict;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Play only these areas or scenarios.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--shard",
      paramLabel = "N/COUNT",
      description = "Play one share of the run, such as 2/4.")
  @Nullable String shard;

  @Option(names = "--replay", paramLabel = "FILE", description = "Run one saved history alone.")
  @Nullable Path replay;

  @Option(
      names = "--reproduce",
      paramLabel = "FILE",
      description = "Run a fault's Java reproduction on the same jars, and nothing else.")
  @Nullable Path reproduction;

  @Option(
      names = "--work-dir",
      paramLabel = "DIR",
      description = "Where stores and checkpoints go; on a cluster, a shared folder.")
  @Nullable Path workDirectory;

  @Option(
      names = "--spark-version",
      paramLabel = "V",
      description = "The Spark release to fetch with Maven and run on.")
  @Nullable String sparkVersion;

  @Option(
      names = "--earlier-release",
      split = ",",
      paramLabel = "PACKAGE_OR_JAR",
      description = "An earlier release of the connector, to check the upgrade from it.")
  List<String> earlierRelease = new ArrayList<>();

  @Mixin(name = "store")
  StoreFlags store = new StoreFlags();

  @Mixin(name = "settings")
  SettingsFlags settings = new SettingsFlags();

  /** Of two values for one option, the later one wins. */
  static CommandLine parser() {
    return new CommandLine(new VerifyFlags())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setToggleBooleanFlags(false);
  }

  static VerifyFlags parse(List<String> arguments) {
    CommandLine parser = parser();
    parser.parseArgs(arguments.toArray(String[]::new));
    return parser.getCommand();
  }

  /** The ready-made store, with its settings. It is named for its file, or else for its format. */
  ReadyStore readyStore(Environment environment) {
    ReadyStore made = settings.addSessionSettings(store.store(environment), environment);
    return made.withSettings(
        own ->
            settings.applyTo(
                file == null
                    ? own
                    : own.withName(
                        String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "")),
                environment));
  }

  /** Only the options that were given, as each overrides the subject's own setting. */
  Map<String, String> properties() {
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
    return properties;
  }
}
