package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;

import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.ResourceCount;
import io.sourcetck.internal.execute.guard.FixtureCalls;
import io.sourcetck.internal.execute.store.Store;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.trace.Event;
import java.util.List;
import java.util.Optional;

/** The one list of abilities that have steps or rules. */
public final class Abilities {
  private static final List<Ability<?>> ALL =
      List.of(
          ChangesAbility.ABILITY,
          CompactionAbility.ABILITY,
          ConcurrentAppendsAbility.ABILITY,
          ExplicitStartAbility.ABILITY,
          OperationsAbility.ABILITY,
          OutagesAbility.ABILITY,
          PartitionsAbility.ABILITY,
          PositionGapsAbility.ABILITY,
          ReshardingAbility.ABILITY,
          RetentionAbility.ABILITY,
          SchemaChangesAbility.ABILITY,
          StaleReadsAbility.ABILITY,
          TransactionsAbility.ABILITY,
          ability(ExpectedValues.class, Capability.EXPECTED_VALUES),
          ability(ResourceCount.class, Capability.RESOURCE_COUNT));

  private Abilities() {}

  public static List<Capability> offeredBy(Store store, FixtureCalls calls) {
    return ALL.stream()
        .filter(ability -> ability.isOfferedBy(store))
        .flatMap(ability -> ability.capabilitiesOf(store, calls))
        .toList();
  }

  /** The ability that plays the step, if it is not one for the source or the store itself. */
  public static Optional<Ability<?>> playing(Step step) {
    return ALL.stream().filter(ability -> ability.plays(step)).findFirst();
  }

  /** Whether the step does more to a store than append to it. */
  public static boolean changesTheStore(Step step) {
    return playing(step).filter(Ability::changesTheStore).isPresent();
  }

  /** The line of a timeline, if the event is an ability's own. */
  public static Optional<String> tell(Event event) {
    return ALL.stream().flatMap(ability -> ability.tell(event).stream()).findFirst();
  }

  public static Capability capabilityOf(Class<?> type) {
    return ALL.stream()
        .flatMap(ability -> ability.capabilityIfOf(type).stream())
        .findFirst()
        .orElseThrow();
  }
}
