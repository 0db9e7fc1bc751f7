package io.sourcetck.internal.execute.query;

import io.sourcetck.internal.execute.context.Folders;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.execute.store.Store;
import io.sourcetck.internal.trace.Event.Measured;
import io.sourcetck.internal.trace.Fact;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/** Finds what a killed driver has put into its store, and no later query has taken over. */
final class Leftovers {
  private final Store store;
  private final OptionalLong resourcesBefore;
  private final Set<Path> filesBefore;
  private final long changedBefore;
  private final Set<Path> made = new TreeSet<>();

  /** Takes the store as an earlier query has left it with a clean stop. */
  Leftovers(Store store) {
    this.store = store;
    this.resourcesBefore = store.openResources();
    this.filesBefore = Folders.filesIn(store.directory);
    this.changedBefore = store.visibility.changedNanos();
  }

  /** New files are the driver's only if the fixture has not changed the store meanwhile. */
  void driverIsKilled() {
    if (store.visibility.changedNanos() == changedBefore) {
      made.addAll(Folders.filesIn(store.directory));
      made.removeAll(filesBefore);
    }
  }

  /** Once a later query has stopped cleanly. Empty if the kit has no way to look into the store. */
  Optional<Measured> measure(WaitPolicy waits) {
    if (resourcesBefore.isEmpty() && filesBefore.isEmpty() && made.isEmpty()) {
      return Optional.empty();
    }
    // A server takes a while to notice that a client has gone.
    waits.hopingSince(System.nanoTime()).until(() -> resourcesLeft() <= 0);
    long left = Math.max(resourcesLeft(), made.stream().filter(Files::exists).count());
    return Optional.of(
        new Measured(
            Fact.LEFT_BY_A_KILL,
            "the count of the killed driver's resources or files that the next query has left there",
            "0",
            Long.toString(left)));
  }

  private long resourcesLeft() {
    return store.openResources().orElse(0) - resourcesBefore.orElse(0);
  }
}
