package io.sourcetck.internal.stores;

import static java.util.Objects.requireNonNull;

import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SharedStore;
import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.execute.guard.FixtureCalls;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The abilities of one fixture, and why it lacks others. */
final class Offers {
  final Map<Class<?>, Object> abilities = new LinkedHashMap<>();
  final Map<Class<?>, String> lacks = new HashMap<>();

  <A> void add(Class<A> ability, A form) {
    abilities.put(ability, requireNonNull(form));
  }

  <A> void addIf(boolean offered, Class<A> ability, A form, String otherwise) {
    if (offered) {
      add(ability, form);
    } else {
      lacks.put(ability, otherwise);
    }
  }

  /** Another JVM can reach the store through the stream's options. */
  void share() {
    add(SharedStore.class, new SharedStore() {});
  }

  static Retention retention(boolean tolerated, Expiry expiry) {
    Set<Long> gone = new HashSet<>();
    return new Retention() {
      @Override
      public void expire(List<Long> ids) throws Exception {
        gone.addAll(expiry.remove(Set.copyOf(ids)));
      }

      @Override
      public boolean toleratesLoss() {
        return tolerated;
      }

      @Override
      public Optional<List<Long>> goneAmong(List<Long> ids) {
        return Optional.of(ids.stream().filter(gone::contains).toList());
      }
    };
  }

  static Transactions.Transaction transaction(
      FixtureCalls.Work commit, FixtureCalls.Work rollback) {
    return new Transactions.Transaction() {
      @Override
      public void commit() throws Exception {
        commit.run();
      }

      @Override
      public void rollback() throws Exception {
        rollback.run();
      }
    };
  }

  /** Removes as many of the records as the store can, and returns those. */
  interface Expiry {
    Collection<Long> remove(Set<Long> ids) throws Exception;
  }
}
