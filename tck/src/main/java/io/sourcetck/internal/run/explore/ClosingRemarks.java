package io.sourcetck.internal.run.explore;

import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.execute.context.Discoveries;
import io.sourcetck.internal.plan.Capability;
import java.util.List;
import java.util.Optional;

/** What a run has shown as a whole, and no single history. */
final class ClosingRemarks {
  /** Spark's own pools start a few threads from a source's calls, but not in every instance. */
  private static final int FEWEST_INSTANCES_FOR_A_THREAD_LEAK = 10;

  private ClosingRemarks() {}

  static void add(Discoveries discoveries, Tally tally) {
    noteStrayThreads(discoveries.survivingThreads(), tally);
    discoveries
        .ofTheStore()
        .limitOfValues()
        .ifPresent(which -> tally.limit(Rule.VALUES_MATCH_THE_STORE, which));
    if (discoveries.ofTheStore().avoidsSpaces()) {
      tally.limit(
          Rule.OFFSET_COVERS_AVAILABLE,
          "No path with a space was tried, since the store could not be made in such a folder.");
    }
    Optional.ofNullable(discoveries.ruledOut().get(Capability.TWO_QUERIES))
        .ifPresent(
            why ->
                tally.limit(
                    Rule.QUERIES_INDEPENDENT, "Two queries at once were not tried. " + why));
    Optional.ofNullable(discoveries.ruledOut().get(Capability.CHANGES_IN_A_TASK))
        .ifPresent(
            why ->
                tally.limit(
                    Rule.BATCH_EXACT_RANGE,
                    "The store was not changed in the middle of a task. " + why));
  }

  private static void noteStrayThreads(List<List<String>> instances, Tally tally) {
    List<List<String>> leaking = instances.stream().filter(threads -> !threads.isEmpty()).toList();
    if (leaking.size() >= Math.max(FEWEST_INSTANCES_FOR_A_THREAD_LEAK, instances.size() / 2)) {
      tally.note(
          Rule.STOP_RELEASES,
          "%s of %s instances left a thread running after stop(), such as \"%s\"."
              .formatted(leaking.size(), instances.size(), leaking.get(0).get(0)));
    }
  }
}
