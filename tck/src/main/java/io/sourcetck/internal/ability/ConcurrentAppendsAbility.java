package io.sourcetck.internal.ability;

import static io.sourcetck.internal.ability.Ability.ability;
import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.ability.ConcurrentAppends;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.AppendConcurrently;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.WriteBegan;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An append runs while the source polls or reads. Only the stand-in can play that. */
public final class ConcurrentAppendsAbility {
  static final Ability<ConcurrentAppends> ABILITY =
      ability(ConcurrentAppends.class, Capability.CONCURRENT_APPENDS);

  public static final Feature CONCURRENT_APPEND =
      feature("concurrent-append", "an append during a poll or a read")
          .withRule(Rule.APPENDS_MAY_OVERLAP)
          // spotless:off
          .examples(
              direct("appends during polls and reads", append(1), BATCH, new AppendConcurrently(16), DRAIN),
              direct("batches that were read during appends, once more", new AppendConcurrently(6), reread(0, 1), reread(1, 1), reread(2, 1), reread(3, 1), reread(4, 1), reread(5, 1), reread(0, Reread.ALL), DRAIN))
          // spotless:on
          .composedAs(
              Choice.event(
                      "concurrent-append",
                      (round, event) -> event instanceof WriteBegan write && !write.transaction())
                  .by(new AppendConcurrently(4)))
          .counting("many appends during polls and reads", 2, new AppendConcurrently(40), CRASH)
          .occurringIn(past -> overlapping(past).findAny().isPresent())
          .removedBy(history -> history.replacing(ConcurrentAppendsAbility::inTurns))
          .witnessedBy(ConcurrentAppendsAbility::arrivedIn)
          .cause(
              (anomaly, needs) ->
                  anomaly.isIn(Call.EVALUATE)
                      || List.of(Symptom.ROWS_UNKNOWN, Symptom.CONTENT_DIFFERS, Symptom.WRONG_VALUE)
                          .contains(anomaly.symptom()),
              "The source reads a record that is only half written.")
          .cure("Let an offset cover a record only once that record is whole.")
          .causeOfWrongRows(
              "One call sees the store in two states: it looks twice and an append lands in between, or it sees a part of an append.")
          .cure(
              "Take all that a poll returns and keeps from one look at the store, and let an offset cover a record only once that record and all before it are whole.")
          .build();

  private ConcurrentAppendsAbility() {}

  private static Stream<WriteBegan> overlapping(Trace trace) {
    return trace.all(WriteBegan.class).filter(write -> !write.transaction());
  }

  private static long arrivedIn(Trace trace) {
    Set<Long> read = trace.idsRead();
    return overlapping(trace).filter(write -> read.containsAll(write.ids())).count();
  }

  /** As many appends, and each ends before the next call begins. */
  private static List<Step> inTurns(Step step) {
    return step instanceof AppendConcurrently overlapping
        ? IntStream.rangeClosed(1, overlapping.appends())
            .mapToObj(turn -> steps(append(1 + turn % 3), BATCH, POLL))
            .flatMap(List::stream)
            .toList()
        : steps(step);
  }
}
