package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.MOVE_TO_ANOTHER_NODE;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.SERIALIZE_OFFSETS;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.spelling;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.feature.Feature.Role;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.CommitStyle;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.trace.Event.Committed;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.OffsetsSerialized;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Trace;
import java.util.stream.Stream;

/** The forms in which Spark hands offsets back. */
public final class Offsets {
  /** An offset comes back as its JSON, and not as the object that the source returned. */
  public static final Feature SERIALIZED =
      feature("serialized-offset", "an offset read back from the log")
          .withRule(Rule.OFFSET_SERIALIZED)
          // The plainest way to hand an offset back is to ask for its range again.
          .implying(Reads.SECOND_PLAN)
          // spotless:off
          .examples(
              direct("serialized offsets", append(2), BATCH, append(2), BATCH, reread(0, 1, Spelling.SERIALIZED, Spelling.LIVE), reread(0, 1, Spelling.LIVE, Spelling.SERIALIZED), reread(1, 1, Spelling.LIVE, Spelling.SERIALIZED), reread(0, 0, Spelling.SERIALIZED, Spelling.LIVE), reread(0, 0, Spelling.LIVE, Spelling.SERIALIZED), reread(0, 0, Spelling.SERIALIZED, Spelling.SERIALIZED), SERIALIZE_OFFSETS, append(1), DRAIN))
          // spotless:on
          // spotless:off
          .phrases(
              steps(append(2), BATCH, reread(0, 2, Spelling.SERIALIZED, Spelling.LIVE), reread(1, 1, Spelling.LIVE, Spelling.SERIALIZED), SERIALIZE_OFFSETS))
          // spotless:on
          .occurring(Offsets::wasSerialized)
          // The last batch is still read again.
          .removedBy(
              history ->
                  Restarts.RESTART
                      .without(history)
                      .dropping(MOVE_TO_ANOTHER_NODE)
                      .changing(
                          step ->
                              step == SERIALIZE_OFFSETS
                                  ? reread(0, 1)
                                  : spelling(step, form -> Spelling.LIVE)))
          .witnessedBy(
              trace ->
                  trace
                      .all(Evaluated.class)
                      .filter(read -> read.range().uses(Spelling.SERIALIZED))
                      .count())
          .cause(
              (anomaly, needs) ->
                  anomaly
                          .site()
                          .filter(site -> site.exception().equals("ClassCastException"))
                          .isPresent()
                      && anomaly.message().contains("SerializedOffset"),
              "The offset is cast to the source's own class, but after a restart Spark passes a SerializedOffset.")
          .cure("Parse offset.json() wherever an offset comes in.")
          .causeOfMovedRows(
              "An offset that is read back from its JSON stands for another position than the object did.")
          .cure("Let the JSON hold the whole position, and parse all of it.")
          .build();

  /** Spark asks for {@code (x, x]} after a restart at a batch in which the source had no data. */
  public static final Feature EQUAL =
      feature("equal-offsets", "a range whose start equals its end")
          .as(Role.DETAIL)
          .withRule(Rule.BATCH_EMPTY_FOR_EQUAL_OFFSETS)
          // Spark logs a batch without data only together with a commit.
          .implying(Commits.COMMIT, Basics.LATER_BATCH)
          // A source that throttles is at the end of its store only after the drain.
          // spotless:off
          .examples(
              direct("empty ranges", append(2), BATCH, reread(0, 0), append(1), BATCH, reread(1, 0), DRAIN, reread(0, 0)),
              direct("a restart at a batch without data", append(2), BATCH, POLL, COMMIT, RESTART_AND_REPLAY, append(1), DRAIN))
          // spotless:on
          // spotless:off
          .phrases(
              steps(reread(0, 0), reread(0, 0, Spelling.SERIALIZED, Spelling.LIVE), append(1), BATCH, reread(1, 0)),
              steps(POLL, COMMIT, RESTART),
              steps(POLL, COMMIT, CRASH))
          // spotless:on
          .occurring(anomaly -> anomaly.ownRanges().stream().anyMatch(Range::isEmpty))
          .orUnseen(anomaly -> Restarts.RESTART.occursIn(anomaly))
          .about((anomaly, needs) -> anomaly.showsCalls())
          // A commit with no batch after it logs an empty one, so each commit gets a batch.
          .removedBy(
              history ->
                  history
                      .dropping(step -> step instanceof Reread read && read.span() == 0)
                      .replacing(
                          step ->
                              step instanceof Commit
                                  ? steps(append(1), POLL, step, READ)
                                  : steps(step)))
          .witnessedBy(
              trace ->
                  Stream.concat(trace.all(Requested.class).map(Requested::range), refusedIn(trace))
                      .filter(Range::isEmpty)
                      .count())
          .cause(
              Family.EXTRA_ROWS,
              "The source reads a record although start and end are the same position.")
          .cure(
              "Compare the parsed positions first, and return an empty batch when they are equal.")
          .build();

  /** An offset comes back in an older format, or with other key order and white space. */
  public static final Feature REWRITTEN =
      feature("rewritten-offset", "an offset in another spelling")
          .as(Role.DETAIL)
          .withRule(Rule.BATCH_EMPTY_FOR_EQUIVALENT_OFFSETS)
          .implying(SERIALIZED, EQUAL)
          // spotless:off
          .examples(
              direct("equivalent offsets", append(2), BATCH, reread(0, 0, Spelling.OLDER, Spelling.LIVE), reread(0, 0, Spelling.RESPELLED, Spelling.LIVE), append(1), BATCH, reread(0, 1, Spelling.OLDER, Spelling.LIVE), reread(0, 0, Spelling.LIVE, Spelling.RESPELLED), DRAIN))
          // spotless:on
          // spotless:off
          .phrases(
              steps(reread(0, 0, Spelling.RESPELLED, Spelling.SERIALIZED), reread(0, 0, Spelling.LIVE, Spelling.OLDER)),
              steps(append(1), BATCH, reread(0, 1, Spelling.OLDER, Spelling.OLDER), new Commit(CommitStyle.EACH, Spelling.OLDER)))
          // spotless:on
          .occurring(
              anomaly ->
                  anomaly.ownRanges().stream().anyMatch(Range::isRewritten)
                      || anomaly
                          .past()
                          .all(Committed.class)
                          .anyMatch(commit -> commit.spelling() == Spelling.OLDER))
          .removedBy(
              history ->
                  history.changing(
                      step ->
                          spelling(
                              step, form -> form == Spelling.LIVE ? form : Spelling.SERIALIZED)))
          .witnessedBy(
              trace ->
                  Stream.concat(trace.all(Evaluated.class).map(Evaluated::range), refusedIn(trace))
                      .filter(Range::isRewritten)
                      .count())
          .unwitnessedIf(
              "Needs offsets whose JSON can be respelled, or a fixture whose OlderOffsets gives another spelling.")
          .causeOfMovedRows("The source takes two spellings of one offset for two positions.")
          .cure(
              "Parse both offsets to positions before comparing them, in every format that a checkpoint may hold.")
          .build();

  private Offsets() {}

  private static boolean wasSerialized(Anomaly anomaly) {
    Trace past = anomaly.past();
    return Restarts.RESTART.occursIn(anomaly)
        || past.has(OffsetsSerialized.class)
        || past.all(Committed.class).anyMatch(commit -> commit.spelling() != Spelling.LIVE)
        || anomaly.ownRanges().stream()
            .anyMatch(range -> range.uses(Spelling.SERIALIZED) || range.isRewritten());
  }

  /** A refusal that is only noted is evidence too. */
  private static Stream<Range> refusedIn(Trace trace) {
    return trace.all(Failed.class).flatMap(failed -> Stream.ofNullable(failed.range()));
  }
}
