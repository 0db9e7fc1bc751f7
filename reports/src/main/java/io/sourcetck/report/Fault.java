package io.sourcetck.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault of the source: something that went wrong, and what it takes to bring that about. A rule
 * may have several.
 *
 * @param id names the fault for a waiver or a baseline, as in {@code
 *     commit-bounds/lost-rows/commit}. It begins with the rule's id, and holds no row id, count or
 *     line number.
 * @param message what went wrong
 * @param needs what it takes, each as a phrase such as "a restart"; empty if it takes nothing
 *     special
 * @param rate how often it came, such as "3 of 20 replays"; null if it comes every time
 * @param cause what the evidence says of the cause; null where it says nothing
 * @param cure how to mend that cause
 * @param waiver the reason of the waiver that covers this fault
 * @param counterexample the smallest history found that shows it
 * @param scenario that history as Java code for a regression test; null for a Python subject
 * @param reproduction a plain query that shows the fault; null where none is known to
 */
public record Fault(
    String id,
    String message,
    List<String> needs,
    @Nullable String rate,
    @Nullable String cause,
    @Nullable String cure,
    @Nullable String waiver,
    Counterexample counterexample,
    @Nullable String scenario,
    @Nullable Reproduction reproduction) {
  /** Copies the list. */
  public Fault {
    requireNonNull(id, "id is missing");
    requireNonNull(message, "message is missing");
    requireNonNull(needs, "needs is missing");
    requireNonNull(counterexample, "counterexample is missing");
    needs = List.copyOf(needs);
  }
}
