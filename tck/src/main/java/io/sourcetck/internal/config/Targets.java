package io.sourcetck.internal.config;

import io.sourcetck.Profile;
import io.sourcetck.SourceApi;
import io.sourcetck.SourceSubject;
import java.io.File;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/** Expands a subject into its runs, under its settings and the system properties. */
public final class Targets {
  private static final String PREFIX = "sourcetck.";

  private Targets() {}

  /**
   * One target for each option set and API.
   *
   * @throws IllegalArgumentException if a setting or a property is wrong
   */
  public static List<Target> of(SourceSubject subject, Config settings) {
    Config config = withProperties(settings);
    Set<String> optionSets = config.get(Config.OPTION_SETS).keySet();
    for (Waiver waiver : config.get(Config.WAIVERS)) {
      if (waiver.optionSet() != null && !optionSets.contains(waiver.optionSet())) {
        throw new IllegalArgumentException(
            "The waiver of %s names the option set %s, but the subject has %s"
                .formatted(waiver.id(), waiver.optionSet(), optionSets));
      }
    }
    if (config.get(Config.AT_LEAST_ONCE) && config.get(Config.CATALOGUE).number() < 2) {
      throw new IllegalArgumentException(
          "Settings.withAtLeastOnce needs the rules of catalogue 2, but catalogue 1 is pinned");
    }
    String base = nameOf(subject, config);
    List<SourceApi> apis = config.get(Config.APIS);
    List<Target> targets = new ArrayList<>();
    for (String optionSet :
        optionSets.isEmpty() ? Collections.<@Nullable String>singleton(null) : optionSets) {
      for (SourceApi api : apis) {
        String name =
            base + (optionSet == null ? "" : "-" + optionSet) + (apis.size() > 1 ? "-" + api : "");
        targets.add(new Target(name, subject, config, optionSet, api));
      }
    }
    return targets;
  }

  /** One target for the whole subject, which no wrong property or waiver keeps from being made. */
  public static Target standIn(SourceSubject subject, Config settings) {
    return new Target(
        nameOf(subject, settings), subject, withReports(settings), null, SourceApi.AUTO);
  }

  /** A lambda's class and an anonymous one are named for the class that holds them. */
  private static String nameOf(SourceSubject subject, Config config) {
    Class<?> type = subject.getClass();
    Class<?> named = type.isHidden() || type.isAnonymousClass() ? type.getNestHost() : type;
    return config.get(Config.NAME).isEmpty() ? named.getSimpleName() : config.get(Config.NAME);
  }

  private static Config withReports(Config settings) {
    return override(settings, "reports", Config.REPORT_DIRECTORY, Targets::path, "a path");
  }

  private static Config withProperties(Config settings) {
    Config config = withReports(settings);
    config = override(config, "seed", Config.SEED, Targets::seed, "a whole number or random");
    config =
        override(
            config,
            "profile",
            Config.PROFILE,
            text -> Profile.valueOf(text.toUpperCase(Locale.ROOT)),
            "quick, standard or thorough");
    config = override(config, "strict", Config.STRICT, Targets::flag, "true or false");
    config = override(config, "progress", Config.PROGRESS, Targets::flag, "true or false");

    config =
        override(
            config, "only", Config.ONLY, text -> List.of(text.strip().split("\\s*,\\s*")), "names");
    config =
        override(
            config, "shard", Config.SHARD, Shard::parse, "a shard and their count, such as 2/4");
    config = override(config, "workDir", Config.WORK_DIRECTORY, Targets::path, "a path");
    config =
        override(
            config,
            "earlierRelease",
            Config.EARLIER_RELEASE,
            text -> Stream.of(text.split(File.pathSeparator)).map(Path::of).toList(),
            "a class path");
    return override(withEarlierJars(config), "replay", Config.REPLAY, Targets::path, "a path");
  }

  /** A JVM passes over an entry that is missing, and would play the current release. */
  private static Config withEarlierJars(Config config) {
    try {
      ClassPath earlier =
          ClassPath.parse(new ClassPath(config.get(Config.EARLIER_RELEASE)).toString());
      if (!earlier.missing().isEmpty()
          || earlier.entries().isEmpty() != config.get(Config.EARLIER_RELEASE).isEmpty()) {
        throw new NoSuchFileException(
            ""
                + (earlier.entries().isEmpty()
                    ? config.get(Config.EARLIER_RELEASE)
                    : earlier.missing()));
      }
      return config.with(Config.EARLIER_RELEASE, earlier.entries());
    } catch (IOException e) {
      throw new IllegalArgumentException("The earlier release is not at " + e.getMessage(), e);
    }
  }

  private static <T> Config override(
      Config config, String name, Config.Key<T> key, Function<String, T> parse, String expected) {
    String text = System.getProperty(PREFIX + name, "");
    try {
      return text.isBlank() ? config : config.with(key, parse.apply(text));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          PREFIX + name + " must be " + expected + ", not \"" + text + '"', e);
    }
  }

  private static long seed(String text) {
    return text.equals("random")
        ? ThreadLocalRandom.current().nextLong(1_000_000_000)
        : Long.parseLong(text);
  }

  private static boolean flag(String text) {
    return BooleanUtils.toBoolean(text.toLowerCase(Locale.ROOT), "true", "false");
  }

  private static Optional<Path> path(String text) {
    return Optional.of(Path.of(text));
  }
}
