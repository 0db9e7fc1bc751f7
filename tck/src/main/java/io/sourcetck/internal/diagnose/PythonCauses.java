package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.feature.Feature;
import io.sourcetck.internal.feature.Restarts;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.InitialOffsetGiven;
import io.sourcetck.internal.trace.Trace;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The causes that only a Python source has. Each rests on Spark's own error, or on a direct call of
 * the reader that goes wrong in the same way.
 */
final class PythonCauses {
  private static final String ONE_FUNCTION =
      "Let read() and readBetweenOffsets() share one function of the two offsets. Spark calls the second for a batch that it has not cached, as after a restart.";

  private final Supplier<Map<String, String>> inspection;
  private @Nullable Map<String, String> flaws;

  PythonCauses(Supplier<Map<String, String>> inspection) {
    this.inspection = inspection;
  }

  Optional<Cause> of(Anomaly anomaly, Needs needs, boolean simpleReader) {
    return ofAnyReader(anomaly, needs)
        .or(() -> simpleReader ? ofAReplay(anomaly, needs) : Optional.empty());
  }

  /**
   * A restart empties Spark's cache, so it changes the method that gives the rows, and not only the
   * instance.
   */
  private Optional<Cause> ofAReplay(Anomaly anomaly, Needs needs) {
    if (anomaly.harm() != Harm.WRONG_ROWS
        || !needs.include(Restarts.RESTART)
        || !needsOnlyTheBasics(needs)) {
      return Optional.empty();
    }
    return flaw("replay", ONE_FUNCTION)
        .or(
            () ->
                Optional.of(
                    new Cause(
                        "After a restart, either readBetweenOffsets() gives other rows than read() gave, or read() depends on state that the new reader lacks.",
                        null)));
  }

  private Optional<Cause> ofAnyReader(Anomaly anomaly, Needs needs) {
    if (anomaly.symptom() == Symptom.HUNG) {
      return Optional.empty();
    } else if (anomaly.isIn(Call.SERIALIZE_TASKS)) {
      return flaw("generator", "Collect the rows in a list, and return iter() of that.")
          .filter(any -> anomaly.message().contains("generator"))
          .or(
              () ->
                  cause(
                      "The data source, its reader or a partition holds something that cannot be pickled, such as a connection, a lock or a generator.",
                      "Keep only plain values in them, and open clients inside the method that needs them."));
    } else if (anomaly.message().matches("(?s).*(is not an iterator|INVALID_RETURN_TYPE).*")) {
      return flaw("no-iterator", "Return iter(rows).");
    } else if (anomaly.message().contains("readBetweenOffsets is not implemented")) {
      return flaw(
          "no-replay",
          "Implement readBetweenOffsets(start, end), to give the rows that read() gave between those offsets.");
    } else if (anomaly.message().matches("(?s).*latestOffset\\(\\) missing 2 required.*")) {
      return cause(
          "latestOffset() demands a start and a limit, which Spark passes only from 4.2 on.",
          "Give both parameters the default None, so that the reader runs on every Spark 4.");
    } else if (anomaly.message().contains("OFFSET_DID_NOT_ADVANCE")) {
      return mutation()
          .or(
              () ->
                  cause(
                      "read() returned rows together with the offset that it was given.",
                      "Return an offset that lies after every row that read() returns."));
    } else if (anomaly.isIn(Call.GET_BATCH) && plansFromTheInitialOffsetToItself(anomaly)) {
      return cause(
          "partitions() fails on two equal offsets. Spark passes those on an empty store, and at each restart.",
          "Return no partition, or one with no rows, where start equals end.");
    } else if (anomaly.symptom() == Symptom.INITIAL_OFFSET_CHANGED) {
      return cause(
          "initialOffset() looks at the store or the clock, but Spark does not log it, and asks again when it replays the first batch.",
          "Return a fixed position, or take the start from an option. A Python source has no metadata path to save it in.");
    } else if (anomaly.symptom() == Symptom.OFFSET_MOVES_WHILE_IDLE) {
      return flaw(
          "key-order",
          "Build every offset with its keys in sorted order, since Spark compares offsets as JSON text.");
    }
    return needsOnlyTheBasics(needs) ? ofABasicFault(anomaly, needs) : Optional.empty();
  }

  private Optional<Cause> ofABasicFault(Anomaly anomaly, Needs needs) {
    boolean threw = anomaly.failure() != null;

    boolean aboutOffsets =
        threw || anomaly.family().movesRows() || anomaly.family() == Family.WENT_BACK;
    return flaw(
            "column-order",
            "Return each tuple in the order of the schema, since Spark binds columns by position.")
        .filter(any -> threw || !anomaly.family().movesRows())
        .or(() -> aboutOffsets ? ofOffsetsAndState(needs) : Optional.empty());
  }

  private Optional<Cause> ofOffsetsAndState(Needs needs) {
    return flaw(
            "json",
            "Build offsets from string keys, lists, strings and numbers only, so that json.loads(json.dumps(offset)) equals the offset.")
        .or(this::mutation)
        .or(
            () ->
                flaw(
                    "task-state",
                    "Put all that a task needs into its partition. Tasks get a second reader, which never sees what the first has learnt."))
        .or(() -> flaw("replay", ONE_FUNCTION).filter(any -> !needs.trigger().isEmpty()))
        .or(
            () ->
                flaw(
                        "cursor",
                        "Derive each offset from the store or from the offset that is passed in. A restart makes a new reader, with none of the old one's attributes.")
                    .filter(any -> needs.include(Restarts.RESTART)));
  }

  private static boolean plansFromTheInitialOffsetToItself(Anomaly anomaly) {
    Trace past = anomaly.past();
    Optional<String> end =
        past.last(Failed.class)
            .map(Failed::range)
            .filter(range -> range.start().isNone())
            .map(range -> range.end().json());
    return end.isPresent()
        && end.equals(past.last(InitialOffsetGiven.class).map(InitialOffsetGiven::json));
  }

  private Optional<Cause> mutation() {
    return flaw(
        "mutation", "Return a new dict for each offset, and never change one that was passed in.");
  }

  /**
   * The inspection makes appends, reads and restarts, so it cannot speak for a fault that needs
   * more.
   */
  private static boolean needsOnlyTheBasics(Needs needs) {
    return needs.trigger().stream()
        .allMatch(
            need ->
                need.role() != Feature.Role.CENTRAL
                    || need.equals(Restarts.RESTART)
                    || Restarts.RESTART.brings(need));
  }

  private Optional<Cause> flaw(String name, String cure) {
    if (flaws == null) {
      flaws = inspection.get();
    }
    return Optional.ofNullable(flaws.get(name)).map(evidence -> new Cause(evidence, cure, true));
  }

  private static Optional<Cause> cause(String text, String cure) {
    return Optional.of(new Cause(text, cure));
  }
}
