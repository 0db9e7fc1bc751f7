package io.sourcetck.zoo;

import static io.sourcetck.zoo.Feature.LATEST_OPTION;
import static io.sourcetck.zoo.Feature.LIMIT_OPTION;
import static io.sourcetck.zoo.Feature.SECOND_JVM;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hands one zoo source to the kit, with the features that its {@link With} annotations list. */
record ZooSubject(Class<?> type, UnaryOperator<Settings> tuning, Class<?> annotated)
    implements SourceSubject {

  ZooSubject(Class<?> type, UnaryOperator<Settings> tuning) {
    this(type, tuning, type);
  }

  /** Another source with the same features and settings. */
  ZooSubject withSource(Class<?> other) {
    return new ZooSubject(other, tuning, annotated);
  }

  ZooSubject(Class<?> type) {
    this(type, settings -> settings);
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return Zoo.LAG.isZero()
        ? promptFixture(context)
        : LateFixture.of(promptFixture(context), Zoo.LAG);
  }

  private SourceFixture promptFixture(FixtureContext context) {
    ZooFixture fixture = new ZooFixture(Specimen.of(type), features(), context);
    // The kit finds abilities by instanceof, and a class for each combination would be too many.
    Class<?>[] interfaces =
        Stream.concat(
                Stream.of(SourceFixture.class),
                features().stream().flatMap(feature -> feature.interfaces.stream()))
            .distinct()
            .toArray(Class<?>[]::new);
    return (SourceFixture)
        Proxy.newProxyInstance(
            type.getClassLoader(),
            interfaces,
            (proxy, method, arguments) -> {
              try {
                return method.invoke(fixture, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  @Override
  public Settings settings() {
    Settings settings =
        Settings.defaults().withName(type.getSimpleName()).withAnotherNode(has(SECOND_JVM));
    settings = SparkSettings.chosen(settings);
    if (has(LIMIT_OPTION)) {
      settings = settings.withLimitOption(Specimen.LIMIT, Long.MAX_VALUE);
    }
    if (has(Feature.EARLIER_RELEASE)) {
      settings = settings.withEarlierRelease(EarlierRelease.write());
    }
    if (has(Feature.ONE_TIME_ZONE)) {
      settings = settings.withOneTimeZone();
    }
    if (has(Feature.AT_LEAST_ONCE)) {
      settings = settings.withAtLeastOnce();
    }
    if (has(LATEST_OPTION)) {
      settings = settings.withLatestOption(Specimen.START, "latest");
    }
    return tuning.apply(
        Boolean.getBoolean("zoo.sideBySide") ? settings.withSideBySide() : settings);
  }

  boolean has(Feature feature) {
    return features().contains(feature);
  }

  private Set<Feature> features() {
    return Stream.<Class<?>>iterate(annotated, Objects::nonNull, Class::getSuperclass)
        .flatMap(level -> Stream.ofNullable(level.getAnnotation(With.class)))
        .flatMap(with -> Stream.of(with.value()))
        .collect(Collectors.toSet());
  }
}
