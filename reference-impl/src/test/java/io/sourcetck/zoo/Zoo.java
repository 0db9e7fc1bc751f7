package io.sourcetck.zoo;

import io.sourcetck.Settings;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The zoo's sources, and the system properties that choose among them. */
final class Zoo {
  static final List<Class<?>> FAULTY =
      sourcesIn(
          "ChangelogFaults",
          CommitFaults.class,
          FrameFaults.class,
          HiddenFaults.class,
          CallFaults.class,
          MetadataFaults.class,
          PushDownFaults.class,
          SharingFaults.class,
          TimingFaults.class,
          TriggerFaults.class,
          LifecycleFaults.class,
          LimitFaults.class,
          OffsetFaults.class,
          PairFaults.class,
          PollFaults.class,
          RangeFaults.class,
          RestartFaults.class,
          StartFaults.class,
          StoreFaults.class,
          ThresholdFaults.class,
          V2ContractFaults.class,
          V2Faults.class,
          CursorFaults.class,
          ExplicitStartFaults.class,
          RaceFaults.class,
          TransactionFaults.class,
          ValueFaults.class,
          ZoneFaults.class,
          ChangeFaults.class,
          SchemaFaults.class,
          ShardFaults.class,
          SnapshotFaults.class,
          QueueFaults.class,
          EngineFaults.class,
          MetadataColumnFaults.class,
          ClockFaults.class,
          TroubleFaults.class,
          HostFaults.class);
  static final List<Class<?>> LEGAL =
      sourcesIn(
          "LegalChangelogs",
          LegalColumns.class,
          LegalCalls.class,
          LegalFrames.class,
          LegalLifecycles.class,
          LegalPolls.class,
          LegalScans.class,
          LegalSessions.class,
          LegalStreams.class,
          LegalValues.class,
          LegalWrites.class,
          LegalChanges.class,
          LegalQueues.class,
          LegalEngineUses.class,
          LegalUnderTrouble.class,
          LegalOnOtherHosts.class);

  /** Whether every fault is run to the end of its plan, and not only the sample. */
  static final boolean TO_THE_END = Boolean.getBoolean("zoo.toEnd");

  /** How late every store shows its appends. */
  static final Duration LAG = Duration.ofMillis(Long.getLong("zoo.lag", 0));

  /** Faults that could well be taken for two. CI runs these to the end. */
  static final Set<Class<?>> RUN_TO_THE_END_IN_CI =
      Set.of(
          OffsetFaults.PrettyPrintsOffset.class,
          RangeFaults.IgnoresStart.class,
          RestartFaults.CursorIsNeverRestored.class);

  private Zoo() {}

  /** Checks one source under one seed. */
  interface Check {
    void run(Class<?> source, UnaryOperator<Settings> seeded) throws Exception;
  }

  /** The default build has one fault for each rule, and a few legal sources. */
  static boolean isSlow(Class<?> source) {
    return source.isAnnotationPresent(Slow.class);
  }

  /** One test for each chosen source and seed. */
  static Stream<DynamicTest> tests(Stream<Class<?>> sources, Check check) {
    Pattern only = Pattern.compile(System.getProperty("zoo.only", ""));
    List<Class<?>> chosen =
        sources
            .filter(
                source ->
                    only.matcher(source.getName().replace(source.getPackageName(), "")).find())
            .filter(
                source ->
                    !Boolean.getBoolean("zoo.sample") || source.isAnnotationPresent(Sampled.class))
            .toList();
    int oneIn = Integer.getInteger("zoo.oneIn", 1);
    return IntStream.iterate(0, at -> at < chosen.size(), at -> at + oneIn)
        .mapToObj(chosen::get)
        .flatMap(source -> seeded(source, check));
  }

  private static Stream<DynamicTest> seeded(Class<?> source, Check check) {
    String name = source.getSimpleName();
    String seeds = System.getProperty("zoo.seeds", "");
    if (seeds.isBlank()) {
      return Stream.of(
          DynamicTest.dynamicTest(name, () -> check.run(source, settings -> settings)));
    }
    return Stream.of(seeds.split(","))
        .map(seed -> Long.parseLong(seed.strip()))
        .map(
            seed ->
                DynamicTest.dynamicTest(
                    name + ", seed " + seed,
                    () -> check.run(source, settings -> settings.withSeed(seed))));
  }

  /**
   * The sources that suit the running Spark.
   *
   * @param laterTheme a class in {@code src/spark-4.2}, which the version matrix compiles
   */
  private static List<Class<?>> sourcesIn(String laterTheme, Class<?>... themes) {
    return Stream.concat(
            Stream.of(themes),
            RunningSpark.isAtLeast(4, 2) ? Stream.of(named(laterTheme)) : Stream.empty())
        .flatMap(
            theme ->
                Stream.of(theme.getDeclaredClasses()).sorted(Comparator.comparing(Class::getName)))
        .filter(
            type ->
                Specimen.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()))
        .filter(RunningSpark::suits)
        .toList();
  }

  private static Class<?> named(String theme) {
    try {
      return Class.forName(Zoo.class.getPackageName() + "." + theme);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("On this Spark, run the zoo with bin/version-matrix", e);
    }
  }
}
