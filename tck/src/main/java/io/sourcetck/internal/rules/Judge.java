package io.sourcetck.internal.rules;

import io.sourcetck.internal.trace.Event.NeighbourRan;
import io.sourcetck.internal.trace.Event.Unavailable;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs every check over a trace. */
public final class Judge {
  private static final List<Consumer<Scene>> CHECKS =
      List.of(
          OffsetCheck::observe,
          MeasurementCheck::observe,
          ShapeCheck::observe,
          CallCheck::observe,
          OrderCheck::observe,
          BatchCheck::observe,
          RangeCheck::observe,
          DrainCheck::observe,
          SinkCheck::observe,
          Judge::observeNeighbour);

  private Judge() {}

  /** The observations in the order of their events; at one event, in the order of the checks. */
  public static List<Observation> observe(Trace trace) {
    if (trace.all(Unavailable.class).findAny().isPresent()) {
      return List.of();
    }
    Scene scene = new Scene(trace);
    CHECKS.forEach(check -> check.accept(scene));
    return scene.observations();
  }

  /** What goes wrong with the rows of a second source counts against the two being isolated. */
  private static void observeNeighbour(Scene scene) {
    scene.each(
        NeighbourRan.class,
        (ran, at) ->
            scene.observe(
                at,
                scene.circumstances(at),
                observe(ran.trace()).stream()
                    .filter(seen -> seen.rule() == null)
                    .flatMap(seen -> Stream.ofNullable(seen.symptom()))
                    .findFirst()
                    .map(symptom -> symptom.saying("On the second store: " + symptom.message()))
                    .orElse(null)));
  }
}
