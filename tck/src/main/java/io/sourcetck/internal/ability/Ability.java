package io.sourcetck.internal.ability;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.execute.guard.FixtureCalls;
import io.sourcetck.internal.execute.store.Store;
import io.sourcetck.internal.execute.store.StoreActions;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.trace.Event;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a fixture may offer, by implementing one interface. It is set up once, in its
 * module.
 */
public final class Ability<A> {
  /** Plays one of an ability's steps, and records its effect. */
  interface StepPlayer<A> {
    void play(A fixture, Step step, StoreActions on);
  }

  private final Class<A> type;
  private final Capability capability;
  private final Map<Capability, BiPredicate<A, FixtureCalls>> further =
      new EnumMap<>(Capability.class);
  private final Map<Class<?>, Function<Event, String>> lines = new HashMap<>();
  private @Nullable StepPlayer<A> player;
  private boolean changesTheStore;

  private Ability(Class<A> type, Capability capability) {
    this.type = type;
    this.capability = capability;
  }

  /** The capability is what its steps and its rules need. */
  static <A> Ability<A> ability(Class<A> type, Capability capability) {
    return new Ability<>(type, capability);
  }

  /** A capability that only some fixtures with this ability have. */
  Ability<A> revealing(Capability other, BiPredicate<A, FixtureCalls> condition) {
    further.put(other, condition);
    return this;
  }

  Ability<A> playedBy(StepPlayer<A> steps) {
    player = steps;
    return this;
  }

  /** Its steps do more than append, which takes a store of the kit's own. */
  Ability<A> changingTheStoreBy(StepPlayer<A> steps) {
    changesTheStore = true;
    return playedBy(steps);
  }

  /** The line of a timeline for an event of its own. */
  <E extends Event> Ability<A> telling(Class<E> kind, Function<E, String> line) {
    lines.put(kind, event -> line.apply(kind.cast(event)));
    return this;
  }

  Optional<Capability> capabilityIfOf(Class<?> wanted) {
    return Optional.of(capability).filter(any -> type.equals(wanted));
  }

  public boolean isOfferedBy(Store store) {
    return store.as(type).isPresent();
  }

  Stream<Capability> capabilitiesOf(Store store, FixtureCalls calls) {
    return Stream.concat(
        Stream.of(capability),
        further.keySet().stream()
            .filter(
                other ->
                    requireNonNull(further.get(other)).test(store.as(type).orElseThrow(), calls)));
  }

  boolean plays(Step step) {
    return player != null && step.needs().equals(Optional.of(capability));
  }

  public boolean changesTheStore() {
    return changesTheStore;
  }

  public void play(Step step, StoreActions on) {
    requireNonNull(player).play(on.store.as(type).orElseThrow(), step, on);
  }

  Optional<String> tell(Event event) {
    return Optional.ofNullable(lines.get(event.getClass())).map(line -> line.apply(event));
  }
}
