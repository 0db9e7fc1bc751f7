package io.sourcetck.store;

import io.sourcetck.SourceFixture;
import java.util.Map;

/** One fixture of a {@link ReadyStore}, for the abilities that you add to it. */
@SuppressWarnings("try") // As in SourceFixture.
public interface StoreFixture extends SourceFixture {
  /**
   * The text with this fixture's values in the place of {@code {name}}, {@code {dir}} and the other
   * blanks.
   */
  String fill(String text);

  /** Fills the blanks of a statement, and runs it on a table or through JDBC. */
  void execute(String statement) throws Exception;

  /** Notes an update that you are about to make, and returns the columns that it must set. */
  Map<String, Object> newVersion(long id, long newId);

  /**
   * The store's own form of an ability, for one of yours to build on.
   *
   * @throws IllegalArgumentException if the store has none
   */
  <A> A own(Class<A> ability);

  /** Something that is done with a fixture. */
  @FunctionalInterface
  interface Action {
    /** Returns once it is done. */
    void run(StoreFixture fixture) throws Exception;
  }
}
