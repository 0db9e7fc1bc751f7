package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;

import io.sourcetck.ability.Operations;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Operate;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.trace.Event.Operated;
import java.util.Optional;

/** The fixture runs an operation of its own, which must change nothing for a reader. */
final class OperationsAbility {
  static final Ability<Operations> ABILITY =
      ability(Operations.class, Capability.OPERATIONS)
          .changingTheStoreBy((fixture, step, on) -> operate(fixture, ((Operate) step).name(), on))
          .telling(Operated.class, operation -> "run the operation " + operation.name());

  static final Feature OPERATION =
      feature("operation", "an operation of the fixture's own")
          // spotless:off
          .examples(
              direct("an operation", append(2), BATCH, append(2), Operate.EACH, BATCH, Operate.EACH, append(1), BATCH, reread(0, Reread.ALL), Operate.EACH, CRASH, append(1), DRAIN))
          // spotless:on
          .composedAs(names -> names.stream().map(OperationsAbility::choiceOf).toList())
          .occurringAs(Operated.class)
          .removedBy(history -> history.dropping(Operate.class::isInstance))
          .cause(
              (anomaly, needs) ->
                  anomaly
                      .past()
                      .last(Operated.class)
                      .map(
                          operation ->
                              "The source relies on something that the operation "
                                  + operation.name()
                                  + " changes, since the same history passes without it."))
          .cure("Build offsets and reads on what the store keeps stable across that operation.")
          .build();

  private OperationsAbility() {}

  private static Choice choiceOf(String name) {
    return Choice.event("operation:" + name, (round, event) -> event.equals(new Operated(name)))
        .by(new Operate(name));
  }

  private static void operate(Operations fixture, String name, StoreActions on) {
    on.make(
        new Operated(name),
        "operation " + name,
        () ->
            Optional.ofNullable(fixture.operations().get(name))
                .orElseThrow(
                    () -> RunProblem.fixture("The fixture has no operation named " + name + "."))
                .run());
  }
}
