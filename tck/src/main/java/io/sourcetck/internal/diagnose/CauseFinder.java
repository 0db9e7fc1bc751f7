package io.sourcetck.internal.diagnose;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.RowDiff;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.check.ThrowSite;
import io.sourcetck.internal.check.WrongColumn;
import io.sourcetck.internal.feature.Basics;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Restarts;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.PolledOffset;
import io.sourcetck.internal.trace.Trace;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Derives a cause from an anomaly and from what it needs. No cause is better than a wrong one. */
final class CauseFinder {

  private CauseFinder() {}

  static Optional<Cause> of(
      Anomaly anomaly, Needs needs, Rule rule, Function<History, Trace> play) {
    // The feature that names the rule, or else the most particular one.
    Optional<Feature> leading =
        needs.trigger().stream()
            .filter(Feature::standsInIds)
            .min(
                Comparator.comparing((Feature need) -> !need.rule().equals(Optional.of(rule)))
                    .thenComparing(need -> need.role() != Feature.Role.CENTRAL));
    Optional<Cause> ofFeature = leading.flatMap(feature -> Cause.of(feature, anomaly, needs));
    if (leading.isEmpty() && offsetStoodStillFor(anomaly)) {
      return cause(
          "The offset did not move for "
              + RowDiff.name(anomaly.missing())
              + ", and later batches passed over it, so it turned up at or below an offset that had already been returned. That is the mark of records with equal cursor values, or of an offset that loses precision.",
          "Make the cursor unique, for example by adding the key to the time, and keep all its digits in the offset.");
    } else if (anomaly.trace().isAtLeastOnce()
        && anomaly.family() == Family.LOST_ROWS
        && rule.isAboutReplays()) {
      return Queues.causeOfLoss(needs);
    } else if (rule == Rule.SCHEMA_CHANGES_ARE_SAFE || rule == Rule.CHANGES_ARE_EXACT) {
      return ofFeature.or(() -> ofThrow(anomaly));
    } else if (anomaly.symptom() == Symptom.OFFSET_WENT_BACK
        || anomaly.symptom() == Symptom.ROWS_BEFORE_THE_START
        || (anomaly.symptom() == Symptom.ROWS_PAST_THE_END && rule == Rule.ZONE_CHANGES_NOTHING)) {
      return ofFeature.or(() -> ofSymptom(anomaly, needs));
    } else if (anomaly.rule() != null || anomaly.symptom() == Symptom.ROWS_PAST_THE_END) {
      return ofSymptom(anomaly, needs).or(() -> ofThrow(anomaly));
    }
    return ofFeature
        .or(() -> ofThrow(anomaly))
        .or(
            () ->
                leading.isEmpty()
                    ? ofTheStart(anomaly, needs, play).or(() -> ofSymptom(anomaly, needs))
                    : Optional.empty());
  }

  /** Whether rows are lost for which no poll brought a new offset, though one had come before. */
  private static boolean offsetStoodStillFor(Anomaly anomaly) {
    if (anomaly.symptom() != Symptom.ROWS_NEVER_ARRIVE || !anomaly.showsCalls()) {
      return false;
    }
    List<PolledOffset> offsets =
        anomaly
            .past()
            .all(Polled.class)
            .filter(Polled::moved)
            .map(poll -> requireNonNull(poll.offset()))
            .toList();
    return !offsets.isEmpty()
        && offsets.stream().allMatch(offset -> offset.lastId() < anomaly.missing().get(0));
  }

  /** What led to a throw does not say what is wrong at that place, so there is no cure. */
  private static Optional<Cause> ofThrow(Anomaly anomaly) {
    return anomaly
        .site()
        .map(ThrowSite::frames)
        .filter(frames -> !frames.isEmpty())
        .map(
            frames ->
                new Cause(
                    "The call threw at " + String.join(", called from ", frames) + ".", null));
  }

  private static Optional<Cause> ofTheStart(
      Anomaly anomaly, Needs needs, Function<History, Trace> play) {
    if (anomaly.symptom() == Symptom.ROWS_IN_TWO_BATCHES
        && anomaly.showsCalls()
        && BatchStarts.areOff(anomaly, play)) {
      return cause(
          "The batch begins too early: the start is treated as inclusive, or is ignored.",
          "Read the records after the start, and not the one at it.");
    } else if (anomaly.symptom() != Symptom.ROWS_NEVER_ARRIVE
        || !needs.include(Basics.LATER_BATCH)) {
      return Optional.empty();
    }
    String below =
        RowDiff.name(anomaly.missing())
            + " appeared at or below an offset that had already been returned.";
    return BatchStarts.areOff(anomaly, play)
        ? cause(
            "A batch with a start offset begins too late, or " + below,
            "Begin with the first record after the start, and return only offsets below which nothing more can appear.")
        : cause("A batch after the first leaves out rows of its range, or " + below, null);
  }

  private static Optional<Cause> ofSymptom(Anomaly anomaly, Needs needs) {
    return switch (anomaly.symptom()) {
      case ROWS_PAST_THE_END ->
          cause(
              "The batch reads past its end offset, or "
                  + RowDiff.name(anomaly.extra())
                  + " appeared at or below an offset that had already been returned.",
              "Read up to the end offset and no further, and return only offsets below which nothing more can appear.");
      case ROWS_COME_LATE ->
          cause(
              "The newest records arrive only after a later append: the offset stops short of them, as one does that loses precision, or the batch leaves out the record at its end.",
              "Let the offset cover the newest record, and read up to and including the end.");
      case OFFSET_STALLS ->
          cause(
              "The poll does not move on to "
                  + RowDiff.name(anomaly.missing())
                  + ": it does not see them, holds them back, or finds them at or below an offset that it has already returned.",
              null);
      case OFFSET_WENT_BACK ->
          !needs.include(Restarts.RESTART)
              ? Optional.empty()
              : cause(
                  "A new instance works its offset out from a position that the restart has lost.",
                  "Derive the offset from the store, or restore the position from every recovery call, an empty range included.");
      case THROWN -> ofCall(anomaly);
      case WRONG_VALUE ->
          Optional.ofNullable(anomaly.column()).map(WrongColumn::slip).map(Slips::causeOf);
      default -> ofTellingSymptom(anomaly.symptom());
    };
  }

  /** These mean the same in every history. */
  private static Optional<Cause> ofTellingSymptom(Symptom symptom) {
    return switch (symptom) {
      case ROWS_UNCOMMITTED ->
          cause(
              "The source reads writes that have not been committed.",
              "Read at an isolation level that shows committed records only, and skip those of a rollback.");
      case ROWS_BEFORE_THE_START ->
          cause(
              "The stream begins too early: it ignores the start option, or begins with the whole file, commit or page that holds the record.",
              "Leave out every record before the given one, and check the names of the options in the fixture's optionsToStartAt().");
      case OFFSET_MUTATED ->
          cause(
              "The source keeps changing an object that it has handed to Spark as an offset.",
              "Make the offset immutable, and copy what it holds.");
      case OFFSET_EQUALS_WRONG ->
          cause(
              "equals() and json() do not look at the same thing.",
              "Let two offsets be equal exactly when their JSON is.");
      case OFFSET_CHANGED_BY_JSON ->
          cause(
              "deserializeOffset() does not undo what json() does.",
              "Write and read the offset with one codec that has a fixed key order and loses no digit.");
      case INITIAL_OFFSET_CHANGED ->
          cause(
              "The initial offset is worked out anew, and Spark does not log it.",
              "Save the initial offset under the checkpoint location on first use, and return that from then on.");
      case OFFSET_UNFIT_FOR_THE_LOG ->
          cause(
              "json() returns text that Spark's offset log cannot keep.",
              "Write compact JSON with a JSON library, also for an empty store.");
      case FRAME_NOT_STREAMING ->
          cause(
              "The frame is not built as a batch of a stream.",
              "Build every frame with isStreaming = true, also an empty one.");
      case FRAME_HAS_OTHER_COLUMNS, FRAME_SWAPS_COLUMNS, SCHEMA_HAS_OTHER_COLUMNS ->
          cause(
              "The source has another schema than the one that its provider declares.",
              "Build every batch from the one declared schema, since Spark binds columns by position.");
      case LEAK_AFTER_STOP, RESOURCES_PILE_UP ->
          cause(
              "Something that the source opens is not closed on every path.",
              "Close what a call or a task opens when it ends, however it ends, and the rest in stop().");
      case SLICE_DIFFERS ->
          cause(
              "The frame's relation does not apply the columns or the filters that Spark pushes down as Spark would.",
              "Return exactly the columns that are asked for, in that order, and leave every filter that the store does not apply exactly to Spark.");
      case SOURCES_ARE_EQUAL ->
          cause(
              "The source's equals() leaves out the store, and Spark merges sources that are equal.",
              "Do not override equals() in a source, and do not make it a case class or a record.");
      case LEFT_BY_A_KILL ->
          cause(
              "Each instance keeps something in the store under a new name, and only stop() removes it.",
              "Derive the name from the metadata path, so that the next instance takes it over.");
      case LEAK_IN_READERS ->
          cause(
              "A reader's close() does not free what the reader opened.",
              "Free everything in close(), however far the reader got.");
      default -> Optional.empty();
    };
  }

  private static Optional<Cause> ofCall(Anomaly anomaly) {
    if (anomaly.isIn(Call.SERIALIZE_TASKS)) {
      return cause(
          "An input partition or the reader factory holds an object that cannot be sent to a task, such as a client or the stream itself.",
          "Put only plain values in them, and open clients in the reader.");
    }
    boolean cast =
        anomaly
            .site()
            .filter(
                site -> site.exception().equals("ClassCastException") && site.isOutsideUserCode())
            .isPresent();
    return cast && anomaly.isIn(Call.SCHEMA)
        ? cause(
            "A row holds a value of another class than the one that Spark uses for its column's type.",
            "Fill rows with Spark's internal values, such as UTF8String for a string, in the order of the schema.")
        : Optional.empty();
  }

  private static Optional<Cause> cause(String text, @Nullable String cure) {
    return Optional.of(new Cause(text, cure));
  }
}
