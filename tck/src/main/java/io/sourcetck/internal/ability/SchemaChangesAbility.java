package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.ADD_COLUMN;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.DROP_COLUMN;
import static io.sourcetck.internal.plan.Step.Action.KEEP_DATAFRAME;
import static io.sourcetck.internal.plan.Step.Action.LOAD_ANEW;
import static io.sourcetck.internal.plan.Step.Action.RENAME_COLUMN;
import static io.sourcetck.internal.plan.Step.Action.WIDEN_TYPE;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;

import io.sourcetck.ability.SchemaChanges;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.StoreChanged;
import java.util.stream.Stream;

/** A column is added, dropped, renamed or widened. */
final class SchemaChangesAbility {
  static final Ability<SchemaChanges> ABILITY =
      ability(SchemaChanges.class, Capability.SCHEMA_CHANGES)
          .changingTheStoreBy((fixture, step, on) -> change((Action) step, fixture, on));

  static final Feature SCHEMA_CHANGE =
      feature("schema-change", "a change of the schema")
          .withRule(Rule.SCHEMA_CHANGES_ARE_SAFE)
          .examples(Steps.SCHEMA_CHANGES.stream().flatMap(SchemaChangesAbility::around).toList())
          .composedAs(
              Choice.event("added-column", ADD_COLUMN).once(),
              Choice.event("dropped-column", DROP_COLUMN).once(),
              Choice.event("renamed-column", RENAME_COLUMN).once(),
              Choice.event("widened-type", WIDEN_TYPE).once())
          .occurringIn(past -> !past.schemaChanges().isEmpty())
          .removedBy(history -> history.dropping(Steps.SCHEMA_CHANGES::contains))
          .witnessedBy(
              trace ->
                  trace
                      .afterFirst(
                          event -> event instanceof StoreChanged change && change.isOfTheSchema())
                      .all(DrainEnded.class)
                      .count())
          .unwitnessedIf("The fixture's changeSchema() returned false for every change.")
          .cause(
              (anomaly, needs) ->
                  anomaly.family() == Family.WRONG_VALUE
                      || anomaly.family() == Family.FORBIDDEN_NULL,
              "The source reads records of one schema by the names or the positions of another, and raises no error.")
          .cure(
              "Find each column by something that outlasts a change, such as a field id. Where that is not possible, throw before the batch.")
          .cause(
              Family.WRONG_COLUMNS,
              "The source builds its frames in the store's new schema, while the query still has the old one.")
          .cure(
              "Build every frame in the schema that the stream was loaded with, or throw before the batch.")
          .cause(Family.LOST_ROWS, "The source passes over records at a change of the schema.")
          .cause(Family.EXTRA_ROWS, "The source goes back over records at a change of the schema.")
          .cause(
              Family.MISPLACED_ROWS,
              "Which records a range holds depends on the schema that the stream was loaded with.")
          .build();

  private SchemaChangesAbility() {}

  private static void change(Action step, SchemaChanges fixture, StoreActions on) {
    on.offer(
        new StoreChanged(step, Effect.CHANGES_THE_SCHEMA),
        "changeSchema()",
        () -> fixture.changeSchema(SchemaChanges.Change.valueOf(step.name())));
  }

  /** Values are judged by replays, so each batch runs with the old schema and with the new. */
  private static Stream<History> around(Step change) {
    // spotless:off
    return Stream.of(
        direct(change + " while the query runs", append(2), BATCH, change, append(2), BATCH, RESTART_AND_REPLAY, append(1), DRAIN),
        direct(change + " before a replay", append(1), BATCH, append(2), BATCH, GO_DOWN, append(1), change, append(1), DRAIN),
        direct(change + " under a kept DataFrame", KEEP_DATAFRAME, append(2), BATCH, STOP, change, RESTART_AND_REPLAY, append(2), BATCH, LOAD_ANEW, RESTART_AND_REPLAY, DRAIN));
    // spotless:on
  }
}
