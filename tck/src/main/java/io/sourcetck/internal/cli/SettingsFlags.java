package io.sourcetck.internal.cli;

import io.sourcetck.Settings;
import io.sourcetck.SourceApi;
import io.sourcetck.store.ReadyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that stand for methods of {@link Settings}, and have no system property. */
final class SettingsFlags {
  @Option(names = "--name", paramLabel = "NAME", description = "Names the report.")
  private @Nullable String name;

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A Spark setting.")
  private Map<String, String> conf = new LinkedHashMap<>();

  @Option(
      names = "--limit-option",
      paramLabel = "KEY[=LARGEST]",
      description = "The option that limits a batch.")
  private @Nullable String limitOption;

  @Option(
      names = "--latest-option",
      paramLabel = "KEY=VALUE",
      description = "The option that skips the records that are there.")
  private Map<String, String> latestOption = new LinkedHashMap<>();

  @Option(
      names = "--option-set",
      paramLabel = "NAME[=KEY=VALUE]",
      description = "A run of its own, under this further option.")
  private List<String> optionSets = new ArrayList<>();

  @Option(
      names = "--waiver",
      paramLabel = "ID[@SET]=REASON",
      description = "Accepts a known fault.")
  private Map<String, String> waivers = new LinkedHashMap<>();

  @Option(names = "--api", split = ",", paramLabel = "API", description = "auto, v1 or v2.")
  private List<SourceApi> apis = new ArrayList<>();

  @Option(names = "--at-least-once", description = "The source promises no more.")
  private boolean atLeastOnce;

  @Option(
      names = "--another-node",
      arity = "0..1",
      paramLabel = "B",
      description = "Whether to start a second JVM.")
  private @Nullable Boolean anotherNode;

  @Option(names = "--one-time-zone", description = "Keep every instance in one zone.")
  private boolean oneTimeZone;

  @Option(names = "--one-store-at-a-time", description = "Never open two fixtures.")
  private boolean oneStore;

  @Option(names = "--side-by-side", description = "Fixtures need not take turns.")
  private boolean sideBySide;

  @Option(names = "--fail-fast", description = "End at the first fault.")
  private boolean failFast;

  @Option(
      names = "--histories",
      paramLabel = "N",
      description = "The count of generated histories.")
  private @Nullable Integer histories;

  @Option(names = "--batch-scale", paramLabel = "N", description = "Multiplies every append.")
  private @Nullable Integer batchScale;

  @Option(names = "--catalogue-version", paramLabel = "N", description = "Pins the rules.")
  private @Nullable Integer catalogue;

  @Option(
      names = "--shown-options",
      split = ",",
      paramLabel = "KEY",
      description = "Options whose values reports may show.")
  private List<String> shownOptions = new ArrayList<>();

  @Option(
      names = "--code-hints",
      split = ",",
      paramLabel = "PACKAGE",
      description = "Read the bytecode of these packages.")
  private List<String> codeHints = new ArrayList<>();

  @Option(
      names = "--reach-of",
      split = ",",
      paramLabel = "PACKAGE",
      description = "Measure the reach in these packages.")
  private List<String> reachOf = new ArrayList<>();

  @Option(
      names = "--transaction-hold",
      paramLabel = "SECONDS",
      description = "How long one transaction stays open.")
  private @Nullable Double transactionHold;

  @Option(
      names = "--visibility-deadline",
      paramLabel = "SECONDS",
      description = "How late a record may show.")
  private @Nullable Double visibilityDeadline;

  @Option(
      names = "--call-deadline",
      paramLabel = "SECONDS",
      description = "When a call counts as hung.")
  private @Nullable Double callDeadline;

  @Option(names = "--time-limit", paramLabel = "SECONDS", description = "How long a run may take.")
  private @Nullable Double timeLimit;

  /** What {@code --conf} lists under a key, as spark-submit takes jars and packages there too. */
  List<String> listedIn(String key) {
    return Stream.of(conf.getOrDefault(key, "").split(",", -1))
        .filter(entry -> !entry.isBlank())
        .toList();
  }

  /** A setting with a blank is one fixture's own. */
  ReadyStore addSessionSettings(ReadyStore store, Environment environment) {
    return environment.addAll(
        store,
        conf,
        (to, key, value) -> isOfAFixture(key, value) ? to.withSessionSetting(key, value) : to);
  }

  private static boolean isOfAFixture(String key, String value) {
    return key.contains("{name}") || value.contains("{name}") || value.contains("{dir}");
  }

  Settings applyTo(Settings own, Environment environment) {
    Settings made =
        environment.addAll(
            own,
            conf,
            (to, key, value) ->
                isOfAFixture(key, value) || key.startsWith("spark.jars")
                    ? to
                    : to.withSparkConf(key, value));
    made = environment.addAll(made, latestOption, Settings::withLatestOption);
    made = environment.addAll(made, waivers, SettingsFlags::withWaiver);
    made = withOptionSets(made, environment);
    made = given(made, name, Settings::withName);
    made = given(made, limitOption, SettingsFlags::withLimitOption);
    made = given(made, anotherNode, Settings::withAnotherNode);
    made = given(made, histories, Settings::withHistories);
    made = given(made, batchScale, Settings::withBatchScale);
    made = given(made, catalogue, Settings::withCatalogueVersion);
    made = given(made, seconds(transactionHold), Settings::withTransactionHold);
    made = given(made, seconds(visibilityDeadline), Settings::withVisibilityDeadline);
    made = given(made, seconds(callDeadline), Settings::withCallDeadline);
    made = given(made, seconds(timeLimit), Settings::withTimeLimit);
    made = apis.isEmpty() ? made : made.withApi(apis.get(0), apis.toArray(SourceApi[]::new));
    made =
        shownOptions.isEmpty()
            ? made
            : made.withShownOptions(shownOptions.get(0), afterTheFirst(shownOptions));
    made =
        codeHints.isEmpty() ? made : made.withCodeHints(codeHints.get(0), afterTheFirst(codeHints));
    made = reachOf.isEmpty() ? made : made.withReachOf(reachOf.get(0), afterTheFirst(reachOf));
    made = atLeastOnce ? made.withAtLeastOnce() : made;
    made = oneTimeZone ? made.withOneTimeZone() : made;
    made = oneStore ? made.withOneStoreAtATime() : made;
    made = sideBySide ? made.withSideBySide() : made;
    return failFast ? made.withFailFast() : made;
  }

  private Settings withOptionSets(Settings own, Environment environment) {
    Map<String, Map<String, String>> sets = new LinkedHashMap<>();
    for (String entry : optionSets) {
      String[] parts = entry.split("=", 3);
      Map<String, String> set = sets.computeIfAbsent(parts[0].strip(), any -> new HashMap<>());
      if (parts.length == 3) {
        set.put(parts[1].strip(), environment.fill(parts[2].strip()));
      } else if (parts.length == 2 && !parts[1].isBlank()) {
        throw new CommandException("The option set " + parts[0] + " needs KEY=VALUE, or nothing.");
      }
    }
    Settings made = own;
    for (Map.Entry<String, Map<String, String>> set : sets.entrySet()) {
      made = made.withOptionSet(set.getKey(), set.getValue());
    }
    return made;
  }

  private static Settings withWaiver(Settings to, String id, String reason) {
    String[] parts = id.split("@", 2);
    return parts.length == 1
        ? to.withWaiver(id, reason)
        : to.withWaiver(parts[0], reason, parts[1]);
  }

  private static Settings withLimitOption(Settings to, String option) {
    String[] parts = option.split("\\s*=\\s*", 2);
    if (parts.length == 2 && !parts[1].matches("\\d{1,19}")) {
      throw new CommandException(
          "The largest value of the limit option " + parts[0] + " must be a whole number.");
    }
    return to.withLimitOption(
        parts[0], parts.length == 1 ? Integer.MAX_VALUE : Long.parseLong(parts[1]));
  }

  private static <T> Settings given(
      Settings to, @Nullable T value, BiFunction<Settings, T, Settings> with) {
    return value == null ? to : with.apply(to, value);
  }

  private static @Nullable Duration seconds(@Nullable Double count) {
    return count == null ? null : Duration.ofMillis(Math.round(1000 * count));
  }

  private static String[] afterTheFirst(List<String> names) {
    return names.stream().skip(1).toArray(String[]::new);
  }
}
