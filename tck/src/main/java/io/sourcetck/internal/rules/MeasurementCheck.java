package io.sourcetck.internal.rules;

import io.sourcetck.internal.rules.Symptom.Kind;
import io.sourcetck.internal.trace.Event.Measured;
import io.sourcetck.internal.trace.Fact;

/** Holds each measured fact against its one right value. */
final class MeasurementCheck {

  private MeasurementCheck() {}

  static void observe(Scene scene) {
    scene.each(
        Measured.class,
        (measured, at) -> {
          Reaction reaction = reactionTo(measured.fact());
          String message =
              "%s: %s is %s, but should be %s."
                  .formatted(
                      reaction.headline(), measured.what(), measured.actual(), measured.expected());
          boolean right = measured.expected().equals(measured.actual());
          scene.observe(at, reaction.rule(), right ? null : Symptom.of(reaction.kind(), message));
        });
  }

  private static Reaction reactionTo(Fact fact) {
    return switch (fact) {
      case OFFSET_JSON ->
          new Reaction(Rule.OFFSET_VALUE_SEMANTICS, Kind.WRONG, "An offset mutated");
      case OFFSET_EQUALS ->
          new Reaction(
              Rule.OFFSET_VALUE_SEMANTICS,
              Kind.HARMLESS_HERE,
              "Spark would misjudge whether there is new data");
      case INITIAL_OFFSET ->
          new Reaction(Rule.V2_INITIAL_OFFSET_REPEATABLE, Kind.WRONG, "The initial offset changed");
      case DESERIALIZED_JSON ->
          new Reaction(
              Rule.V2_OFFSET_ROUND_TRIP, Kind.WRONG, "An offset does not survive the round trip");
      case RESOURCES_AFTER_STOP -> new Reaction(Rule.STOP_RELEASES, Kind.OVERDUE, "Resources leak");
      case RESOURCES_AFTER_READERS ->
          new Reaction(Rule.V2_READERS_CLOSE, Kind.OVERDUE, "Readers leak resources");
      case RESOURCE_GROWTH ->
          new Reaction(Rule.STOP_RELEASES, Kind.HARMLESS_HERE, "Resources pile up");
    };
  }

  private record Reaction(Rule rule, Kind kind, String headline) {}
}
