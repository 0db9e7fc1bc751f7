package io.sourcetck.internal.stores;

import io.sourcetck.ability.Changes;
import io.sourcetck.store.StoreFixture;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The code that a user has added to a ready-made store.
 *
 * @param abilities how each is made, or nothing where it is taken away
 */
public record OwnParts(
    Map<Class<?>, Function<StoreFixture, Optional<?>>> abilities,
    StoreFixture.@Nullable Action removal) {
  public static final OwnParts NONE = new OwnParts(Map.of(), null);

  public OwnParts with(Class<?> ability, Function<StoreFixture, Optional<?>> make) {
    if (!ability.isInterface()
        || !ability.getPackageName().equals(Changes.class.getPackageName())) {
      throw new IllegalArgumentException(
          ability.getName() + " is no interface of io.sourcetck.ability");
    }
    Map<Class<?>, Function<StoreFixture, Optional<?>>> changed = new LinkedHashMap<>(abilities);
    changed.put(ability, make);
    return new OwnParts(changed, removal);
  }
}
