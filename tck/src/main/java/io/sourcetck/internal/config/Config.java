package io.sourcetck.internal.config;

import static java.util.Objects.requireNonNull;

import io.sourcetck.Profile;
import io.sourcetck.Settings;
import io.sourcetck.SourceApi;
import io.sourcetck.internal.plan.History;
import io.sourcetck.report.internal.Catalogue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable, typed map of settings. The constants are its keys, with their defaults. */
public final class Config {
  /** Empty stands for the subject's class name. */
  public static final Key<String> NAME = new Key<>("");

  /** The class that a report names. Empty stands for the subject's own. */
  public static final Key<String> CLASS_NAME = new Key<>("");

  /** Whether the run may replace another class's report that has no fault. */
  public static final Key<Boolean> NAMED_BY_CALLER = new Key<>(false);

  /** The folder of this run's files, once it is chosen among those that other runs hold. */
  public static final Key<Optional<Path>> FOLDER = new Key<>(Optional.empty());

  /** The rules that a test framework asks for, where that is known before the run. */
  public static final Key<Optional<Set<String>>> ASKED_RULES = new Key<>(Optional.empty());

  public static final Key<Long> SEED = new Key<>(42L);
  public static final Key<Profile> PROFILE = new Key<>(Profile.STANDARD);
  public static final Key<Optional<Integer>> HISTORIES = new Key<>(Optional.empty());
  public static final Key<Map<String, String>> SPARK_CONF = new Key<>(Map.of());
  public static final Key<List<Waiver>> WAIVERS = new Key<>(List.of());
  public static final Key<Boolean> STRICT = new Key<>(false);
  public static final Key<Boolean> FAIL_FAST = new Key<>(false);
  public static final Key<Map<String, Map<String, String>>> OPTION_SETS = new Key<>(Map.of());
  public static final Key<List<String>> SHOWN_OPTIONS = new Key<>(List.of());
  public static final Key<List<SourceApi>> APIS = new Key<>(List.of(SourceApi.AUTO));
  public static final Key<Optional<Map.Entry<String, Long>>> LIMIT_OPTION =
      new Key<>(Optional.empty());
  public static final Key<Optional<Map.Entry<String, String>>> LATEST_OPTION =
      new Key<>(Optional.empty());
  public static final Key<Boolean> SIDE_BY_SIDE = new Key<>(false);
  public static final Key<Boolean> ONE_STORE = new Key<>(false);
  public static final Key<Boolean> ONE_ZONE = new Key<>(false);
  public static final Key<Boolean> AT_LEAST_ONCE = new Key<>(false);
  public static final Key<Duration> TRANSACTION_HOLD = new Key<>(Duration.ofSeconds(2));
  public static final Key<Optional<Boolean>> ANOTHER_NODE = new Key<>(Optional.empty());
  public static final Key<List<Path>> EARLIER_RELEASE = new Key<>(List.of());
  public static final Key<List<String>> CODE_PACKAGES = new Key<>(List.of());
  public static final Key<List<String>> REACH_PACKAGES = new Key<>(List.of());

  /** Off only where the benchmark weighs its cost. */
  public static final Key<Boolean> REACH = new Key<>(true);

  public static final Key<Duration> VISIBILITY_DEADLINE = new Key<>(Duration.ofSeconds(10));
  public static final Key<Duration> CALL_DEADLINE = new Key<>(Duration.ofSeconds(60));
  public static final Key<Duration> TIME_LIMIT = new Key<>(Duration.ofHours(2));
  public static final Key<Optional<Path>> REPORT_DIRECTORY = new Key<>(Optional.empty());
  public static final Key<Optional<Path>> WORK_DIRECTORY = new Key<>(Optional.empty());
  public static final Key<Optional<Path>> REPLAY = new Key<>(Optional.empty());
  public static final Key<Catalogue> CATALOGUE = new Key<>(Catalogue.latest());
  public static final Key<List<String>> ONLY = new Key<>(List.of());
  public static final Key<Shard> SHARD = new Key<>(Shard.WHOLE);

  /**
   * For a subject written in Python, the command that runs it again, up to the first letters of an
   * option.
   */
  public static final Key<Optional<String>> PYTHON_COMMAND = new Key<>(Optional.empty());

  public static final Key<List<History>> SCENARIOS = new Key<>(List.of());

  /** The names of the fixture's own operations, once a run has learnt them. */
  public static final Key<List<String>> OPERATIONS = new Key<>(List.of());

  /** Whether the run plays one scenario for a test that is written in code. */
  public static final Key<Boolean> IN_CODE = new Key<>(false);

  public static final Key<Boolean> PROGRESS = new Key<>(true);

  /** Where progress goes, if not to standard error. */
  public static final Key<Optional<Consumer<String>>> CONSOLE = new Key<>(Optional.empty());

  public static final Key<Integer> BATCH_SCALE = new Key<>(1);

  private static volatile @Nullable Function<Settings, Config> reader;

  private final Map<Key<?>, Object> values;

  private Config(Map<Key<?>, Object> values) {
    this.values = values;
  }

  /** The values behind a user's settings. */
  public static Config of(Settings settings) {
    return requireNonNull(reader).apply(settings);
  }

  /** {@code Settings} hands this over when it is loaded, so that it needs no public accessor. */
  public static void readSettingsWith(Function<Settings, Config> function) {
    reader = function;
  }

  /** Every key at its default. */
  public static Config defaults() {
    return new Config(Map.of());
  }

  @SuppressWarnings("unchecked") // with() stores only a T under a Key<T>.
  public <T> T get(Key<T> key) {
    return (T) values.getOrDefault(key, key.fallback);
  }

  public <T> Config with(Key<T> key, T value) {
    Map<Key<?>, Object> copy = new HashMap<>(values);
    copy.put(key, requireNonNull(value));
    return new Config(copy);
  }

  /** Adds an element to a list setting. */
  public <T> Config add(Key<List<T>> key, T element) {
    return with(key, Stream.concat(get(key).stream(), Stream.of(element)).toList());
  }

  /** Adds an entry to a map setting, which keeps the order of its entries. */
  public <T> Config put(Key<Map<String, T>> key, String name, T value) {
    Map<String, T> copy = new LinkedHashMap<>(get(key));
    copy.put(name, value);
    return with(key, Collections.unmodifiableMap(copy));
  }

  /** One setting, identified by its constant. */
  public static final class Key<T> {
    private final T fallback;

    private Key(T fallback) {
      this.fallback = fallback;
    }
  }
}
