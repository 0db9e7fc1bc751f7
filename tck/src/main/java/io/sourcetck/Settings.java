package io.sourcetck;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.ScenarioAccess;
import io.sourcetck.internal.config.Shard;
import io.sourcetck.internal.config.Waiver;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.SecretNames;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings of a subject's runs. Immutable: every method returns a changed copy.
 *
 * <p>These system properties override the matching setting: {@code sourcetck.seed} (a number or
 * {@code random}), {@code sourcetck.profile}, {@code sourcetck.strict}, {@code sourcetck.only},
 * {@code sourcetck.shard} (such as {@code 2/4}), {@code sourcetck.reports}, {@code
 * sourcetck.workDir} and {@code sourcetck.earlierRelease} (a class path). {@code sourcetck.replay}
 * names a replay file to run in place of the profile, and {@code sourcetck.progress=false} prints
 * no progress.
 */
public final class Settings {
  private static final Settings DEFAULTS = new Settings(Config.defaults());

  static {
    Config.readSettingsWith(Settings::config);
  }

  private final Config config;

  private Settings(Config config) {
    this.config = config;
  }

  /** The standard profile, a fixed seed, no waivers. */
  public static Settings defaults() {
    return DEFAULTS;
  }

  /** Names the subject and its report folder. The default is the class's simple name. */
  public Settings withName(String name) {
    return with(Config.NAME, text(name, "The name"));
  }

  /** Seeds the generated histories. The same seed gives the same histories. */
  public Settings withSeed(long seed) {
    return with(Config.SEED, seed);
  }

  /** Chooses how much to explore. */
  public Settings withProfile(Profile profile) {
    return with(Config.PROFILE, profile);
  }

  /**
   * Replaces the profile's least count of generated histories. A lower one, for a slow store, is
   * also the most, and so leaves situations out.
   */
  public Settings withHistories(int count) {
    require(count >= 0, "The count of histories is negative: " + count);
    return with(Config.HISTORIES, Optional.of(count));
  }

  /**
   * Plays only these areas of coverage or scenarios, which {@code source-tck scenarios} lists. Such
   * a run finds faults, but never passes the gate.
   */
  public Settings withOnly(String first, String... more) {
    return with(
        Config.ONLY,
        Stream.concat(Stream.of(first), Stream.of(more))
            .map(name -> text(name, "A name"))
            .toList());
  }

  /**
   * Plays one of {@code count} shares of the run, numbered from 1. Only the report that {@code
   * source-tck merge} makes of them all can pass the gate.
   */
  public Settings withShard(int number, int count) {
    return with(Config.SHARD, new Shard(number, count));
  }

  /** Adds a scenario of your own to each run. Its faults are shrunk and reported like any other. */
  public Settings withScenario(Scenario scenario) {
    require(!scenario.steps().isEmpty(), "The scenario has no steps");
    return new Settings(config.add(Config.SCENARIOS, ScenarioAccess.historyOf(scenario)));
  }

  /** Multiplies the size of every append, for a source whose thresholds lie past 12,000 rows. */
  public Settings withBatchScale(int factor) {
    require(factor > 0, "The batch scale is not positive: " + factor);
    return with(Config.BATCH_SCALE, factor);
  }

  /** Sets a Spark property for the session of the run. */
  public Settings withSparkConf(String key, String value) {
    return new Settings(
        config.put(Config.SPARK_CONF, text(key, "A Spark key"), requireNonNull(value, key)));
  }

  /**
   * Accepts a known failure. The rule still runs, and the verdict is PARTIAL at best.
   *
   * @param ruleId one fault's id, as its report gives it; or a rule's id, for every fault under it
   * @throws IllegalArgumentException if the rule is unknown or the reason is blank
   */
  public Settings withWaiver(String ruleId, String reason) {
    return withWaiver(new Waiver(ruleId, reason, null));
  }

  /** Accepts a known failure under one option set only. */
  public Settings withWaiver(String ruleId, String reason, String optionSet) {
    return withWaiver(new Waiver(ruleId, reason, text(optionSet, "The waiver's option set")));
  }

  private Settings withWaiver(Waiver waiver) {
    return new Settings(config.add(Config.WAIVERS, waiver));
  }

  /** Makes advisory findings fail, and refuses waivers. */
  public Settings withStrictMode() {
    return with(Config.STRICT, true);
  }

  /** Ends a run at its first failure that is not waived. */
  public Settings withFailFast() {
    return with(Config.FAIL_FAST, true);
  }

  /**
   * Adds a run, with a report of its own, in which the kit adds these options to the stream. A
   * subject with option sets runs under those alone; add an empty one for the defaults.
   */
  public Settings withOptionSet(String name, Map<String, String> options) {
    require(!config.get(Config.OPTION_SETS).containsKey(name), "Two option sets are named " + name);
    return new Settings(
        config.put(Config.OPTION_SETS, text(name, "An option set's name"), Map.copyOf(options)));
  }

  /**
   * Lets reports show the values of these options or Spark settings, in any letter case. The kit
   * hides every other value that is not plainly harmless.
   *
   * @throws IllegalArgumentException if a key names a credential, as {@code db.password} does
   */
  public Settings withShownOptions(String firstKey, String... moreKeys) {
    Config changed = config;
    for (String key : Stream.concat(Stream.of(firstKey), Stream.of(moreKeys)).toList()) {
      require(
          !SecretNames.isOfACredential(text(key, "An option's key")),
          "The option " + key + " is named like a credential, so its value is never shown");
      changed = changed.add(Config.SHOWN_OPTIONS, key.strip());
    }
    return new Settings(changed);
  }

  /** Chooses the APIs to check, each in a run of its own. The default is {@code AUTO}. */
  public Settings withApi(SourceApi first, SourceApi... more) {
    return with(Config.APIS, List.copyOf(EnumSet.of(first, more)));
  }

  /**
   * Names the option that limits a batch, such as {@code maxRowsPerTrigger}. The kit sets it to
   * tiny values and to {@code largest}, which unlocks {@code limit-changes-only-size}.
   */
  public Settings withLimitOption(String option, long largest) {
    require(largest > 0, "The largest limit is not positive: " + largest);
    return with(
        Config.LIMIT_OPTION, Optional.of(Map.entry(text(option, "The limit option"), largest)));
  }

  /**
   * Names the option that makes the stream skip what its store already holds. The kit sets it in
   * some histories, which unlocks {@code start-position-fixed}.
   */
  public Settings withLatestOption(String option, String value) {
    return with(
        Config.LATEST_OPTION, Optional.of(Map.entry(text(option, "The latest option"), value)));
  }

  /**
   * Declares that two fixtures cannot be open at once. One history then plays at a time, and {@code
   * instances-isolated} is skipped.
   */
  public Settings withOneStoreAtATime() {
    return with(Config.ONE_STORE, true);
  }

  /**
   * Declares that several fixtures may be used at once from different threads, and share no count
   * or outage. Their calls then need not take turns, which saves time and changes no result.
   */
  public Settings withSideBySide() {
    return with(Config.SIDE_BY_SIDE, true);
  }

  /** Turns the second JVM on or off. By default every profile but the quick one starts it. */
  public Settings withAnotherNode(boolean enabled) {
    return with(Config.ANOTHER_NODE, Optional.of(enabled));
  }

  /**
   * An earlier release of the connector, whose checkpoints the current one must resume. In the JVM
   * that plays it, these entries come first. If they hold a Spark, they are all that this JVM has
   * beside the kit. An entry {@code dir/*} stands for the jars in that folder.
   */
  public Settings withEarlierRelease(Path... classPath) {
    require(classPath.length > 0, "The earlier release has no class path");
    return with(Config.EARLIER_RELEASE, List.of(classPath));
  }

  /**
   * Keeps every instance in one time zone, locale and charset, which skips {@code
   * zone-changes-nothing}. It is for a connector that documents that it follows the session's zone.
   */
  public Settings withOneTimeZone() {
    return with(Config.ONE_ZONE, true);
  }

  /**
   * Declares that the source promises each record at least once, as one on a queue does, and cannot
   * replay a batch. The {@code at-least-once-*} rules then take the place of the rules about
   * replays, and the verdict is PARTIAL at best.
   */
  public Settings withAtLeastOnce() {
    return with(Config.AT_LEAST_ONCE, true);
  }

  /**
   * How long one scenario keeps a transaction open. The default is 2 seconds. A source that waits a
   * fixed time for slow writers fails only if this is longer.
   */
  public Settings withTransactionHold(Duration time) {
    return with(Config.TRANSACTION_HOLD, positive(time));
  }

  /** Reads the bytecode of these packages, and adds the advisory {@code code-*} hints. */
  public Settings withCodeHints(String firstPackage, String... morePackages) {
    return with(
        Config.CODE_PACKAGES,
        Stream.concat(Stream.of(firstPackage), Stream.of(morePackages))
            .map(name -> text(name, "A package"))
            .toList());
  }

  /**
   * Measures the run's reach in all of these packages, and not in what the stream's calls enter.
   */
  public Settings withReachOf(String firstPackage, String... morePackages) {
    return with(
        Config.REACH_PACKAGES,
        Stream.concat(Stream.of(firstPackage), Stream.of(morePackages))
            .map(name -> text(name, "A package"))
            .toList());
  }

  /** How long an appended record may take to become visible. The default is 10 seconds. */
  public Settings withVisibilityDeadline(Duration deadline) {
    return with(Config.VISIBILITY_DEADLINE, positive(deadline));
  }

  /** How long one call or one Spark job may take before it counts as hung. The default is 60 s. */
  public Settings withCallDeadline(Duration deadline) {
    return with(Config.CALL_DEADLINE, positive(deadline));
  }

  /** How long a run may take before it ends as INCONCLUSIVE. The default is 2 hours. */
  public Settings withTimeLimit(Duration limit) {
    return with(Config.TIME_LIMIT, positive(limit));
  }

  /** Where reports go. The default is {@code source-tck} in the project's build folder. */
  public Settings withReportDirectory(Path directory) {
    return with(Config.REPORT_DIRECTORY, Optional.of(directory));
  }

  /**
   * Where stores, metadata and checkpoints go while a run lasts. The default is the temporary
   * folder; on a cluster, give a folder that every node mounts at the same path.
   */
  public Settings withWorkDirectory(Path directory) {
    return with(Config.WORK_DIRECTORY, Optional.of(directory));
  }

  /** Pins the rule catalogue, so that a newer kit brings no new rules. */
  public Settings withCatalogueVersion(int version) {
    return with(Config.CATALOGUE, Catalogue.version(version));
  }

  Config config() {
    return config;
  }

  private <T> Settings with(Config.Key<T> key, T value) {
    return new Settings(config.with(key, value));
  }

  private static String text(String value, String what) {
    require(!requireNonNull(value, what).isBlank(), what + " is blank");
    return value;
  }

  private static Duration positive(Duration duration) {
    require(duration.compareTo(Duration.ZERO) > 0, "The duration is not positive: " + duration);
    return duration;
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
