package io.sourcetck.internal.stores;

import static java.util.Objects.requireNonNull;

import io.sourcetck.ability.Retention;
import io.sourcetck.ability.SharedStore;
import io.sourcetck.ability.Transactions;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.function.FailableConsumer;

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

  /** The consumer is told whether the transaction commits. */
  static Transactions.Transaction transaction(FailableConsumer<Boolean, Exception> end) {
    return new Transactions.Transaction() {
      @Override
      public void commit() throws Exception {
        end.accept(true);
      }

      @Override
      public void rollback() throws Exception {
        end.accept(false);
      }
    };
  }

  /** Removes as many of the records as the store can, and returns those. */
  interface Expiry {
    Collection<Long> remove(Set<Long> ids) throws Exception;
  }
}
