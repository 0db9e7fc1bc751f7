package io.sourcetck.internal.check;

import io.sourcetck.internal.model.StoreModel;
import io.sourcetck.internal.trace.Event.Measured;
import io.sourcetck.internal.trace.Fact;
import io.sourcetck.internal.trace.Trace;

/** Each measured fact has its one right value. */
final class MeasurementsAgree implements Check {
  @Override
  public void apply(Trace trace, StoreModel model, Observations seen) {
    trace.each(
        Measured.class,
        (measured, at) -> {
          Meaning meaning = meaningOf(measured.fact());
          seen.witness(meaning.rule());
          if (!measured.expected().equals(measured.actual())) {
            String message =
                "%s: %s is %s, but should be %s."
                    .formatted(
                        meaning.headline(),
                        measured.what(),
                        measured.actual(),
                        measured.expected());
            seen.add(Anomaly.of(meaning.symptom(), at, message).breaking(meaning.rule()));
          }
        });
  }

  private static Meaning meaningOf(Fact fact) {
    return switch (fact) {
      case OFFSET_JSON ->
          new Meaning(Rule.OFFSET_VALUE_SEMANTICS, Symptom.OFFSET_MUTATED, "An offset mutated");
      case OFFSET_EQUALS ->
          new Meaning(
              Rule.OFFSET_VALUE_SEMANTICS,
              Symptom.OFFSET_EQUALS_WRONG,
              "Spark would misjudge whether there is new data");
      case DESERIALIZED_JSON ->
          new Meaning(
              Rule.V2_OFFSET_ROUND_TRIP,
              Symptom.OFFSET_CHANGED_BY_JSON,
              "An offset does not survive the round trip");
      case SOURCES_EQUAL ->
          new Meaning(
              Rule.INSTANCES_ISOLATED,
              Symptom.SOURCES_ARE_EQUAL,
              "In one query, Spark would read only one of two stores");
      case SLICE ->
          new Meaning(
              Rule.BATCH_PRUNED_AND_FILTERED,
              Symptom.SLICE_DIFFERS,
              "A narrower query disagrees with the whole frame");
      case CLEAN_STOP ->
          new Meaning(
              Rule.INTERRUPT_STOPS_CLEANLY,
              Symptom.STOP_FAILS_THE_QUERY,
              "query.stop() would leave a failed query");
      case RESOURCES_AFTER_STOP ->
          new Meaning(Rule.STOP_RELEASES, Symptom.LEAK_AFTER_STOP, "Resources leak");
      case RESOURCES_AFTER_READERS ->
          new Meaning(Rule.V2_READERS_CLOSE, Symptom.LEAK_IN_READERS, "Readers leak resources");
      case LEFT_BY_A_KILL ->
          new Meaning(
              Rule.KILL_LEAVES_NOTHING,
              Symptom.LEFT_BY_A_KILL,
              "Each death of the driver leaves something in the store");
      case RESOURCE_GROWTH ->
          new Meaning(Rule.STOP_RELEASES, Symptom.RESOURCES_PILE_UP, "Resources pile up");
    };
  }

  private record Meaning(Rule rule, Symptom symptom, String headline) {}
}
