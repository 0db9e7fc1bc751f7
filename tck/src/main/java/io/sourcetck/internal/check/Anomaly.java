package io.sourcetck.internal.check;

import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.EngineModel;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.NeighbourRan;
import io.sourcetck.internal.trace.Event.PatienceEnded;
import io.sourcetck.internal.trace.Failure;
import io.sourcetck.internal.trace.Range;
import io.sourcetck.internal.trace.Trace;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that was seen to be wrong. It says nothing of why.
 *
 * @param trace the trace that shows it
 * @param at the event at which it shows
 * @param lastEvidence the last event that it takes to see that
 * @param rule the rule that it breaks whatever brought it about; null where its features decide
 * @param missing ids that should have arrived
 * @param extra ids that arrived where they should not
 * @param ranges the ranges that it is about
 * @param failure the call that threw or hung
 * @param onSecondStore the anomaly as it stands in the trace of a second source
 * @param column the column that holds a wrong value
 */
public record Anomaly(
    Trace trace,
    Symptom symptom,
    String message,
    int at,
    int lastEvidence,
    @Nullable Rule rule,
    List<Long> missing,
    List<Long> extra,
    List<Range> ranges,
    @Nullable Failure failure,
    @Nullable Anomaly onSecondStore,
    @Nullable WrongColumn column) {

  static Anomaly of(Symptom symptom, int at, String message) {
    return new Anomaly(
        Trace.NONE,
        symptom,
        message,
        at,
        at,
        null,
        List.of(),
        List.of(),
        List.of(),
        null,
        null,
        null);
  }

  Anomaly shownBy(Trace whole) {
    return new Anomaly(
        whole,
        symptom,
        message,
        at,
        lastEvidence,
        rule,
        missing,
        extra,
        ranges,
        failure,
        onSecondStore,
        column);
  }

  Anomaly breaking(@Nullable Rule broken) {
    return new Anomaly(
        trace,
        symptom,
        message,
        at,
        lastEvidence,
        broken,
        missing,
        extra,
        ranges,
        failure,
        onSecondStore,
        column);
  }

  Anomaly withRows(Collection<Long> lost, Collection<Long> surplus) {
    return new Anomaly(
        trace,
        symptom,
        message,
        at,
        lastEvidence,
        rule,
        sorted(lost),
        sorted(surplus),
        ranges,
        failure,
        onSecondStore,
        column);
  }

  Anomaly about(List<Range> read) {
    return new Anomaly(
        trace,
        symptom,
        message,
        at,
        lastEvidence,
        rule,
        missing,
        extra,
        read,
        failure,
        onSecondStore,
        column);
  }

  Anomaly provedAt(int event) {
    return new Anomaly(
        trace,
        symptom,
        message,
        at,
        event,
        rule,
        missing,
        extra,
        ranges,
        failure,
        onSecondStore,
        column);
  }

  Anomaly in(WrongColumn wrong) {
    return new Anomaly(
        trace,
        symptom,
        message,
        at,
        lastEvidence,
        rule,
        missing,
        extra,
        ranges,
        failure,
        onSecondStore,
        wrong);
  }

  Anomaly from(Failure failed) {
    return new Anomaly(
        trace,
        symptom,
        message,
        at,
        lastEvidence,
        rule,
        missing,
        extra,
        ranges,
        failed,
        onSecondStore,
        column);
  }

  /** This anomaly of a second source's trace, as one of the trace in which that source ran. */
  Anomaly seenFrom(int event, NeighbourRan ran) {
    return new Anomaly(
        trace,
        symptom,
        (ran.sameStore() ? "In the second query: " : "On the second store: ") + message,
        event,
        event,
        rule,
        missing,
        extra,
        List.of(),
        failure,
        this,
        column);
  }

  private static List<Long> sorted(Collection<Long> ids) {
    return ids.stream().sorted().toList();
  }

  /** What happened, up to the anomaly, to the source that showed it. */
  public Trace past() {
    return onSecondStore == null ? trace.upTo(at) : onSecondStore.past();
  }

  /** The ranges that it is about, whichever source showed it. */
  public List<Range> ownRanges() {
    return onSecondStore == null ? ranges : onSecondStore.ownRanges();
  }

  /** The events that it takes to see it. */
  public Trace evidence() {
    return trace.upTo(lastEvidence);
  }

  /** The step at which it was seen, from 1. */
  public int step() {
    return evidence().stepsPlayed();
  }

  /** The history without the steps after the evidence. */
  public History history() {
    return trace.history().withSteps(trace.history().steps().subList(0, step()));
  }

  /** Whether its trace holds the source's own calls, which a real query hides. */
  public boolean showsCalls() {
    return trace.history().mode().showsCalls();
  }

  /** Whether Spark makes the calls that led to it, and the contract does not merely allow them. */
  public boolean sparkMakesTheCalls() {
    return EngineModel.of(trace.upTo(at).all(Event.class).toList()) == EngineModel.Legality.ENGINE;
  }

  /** Whether a history that shows it is no evidence for any rule. */
  public boolean spoilsItsHistory() {
    return List.of(Harm.WRONG_ROWS, Harm.ENDS_THE_HISTORY, Harm.SPOILS_LATER_CALLS)
        .contains(harm());
  }

  /** Whether it means only that something had not happened when the kit stopped waiting. */
  public boolean restsOnATimeout() {
    return symptom.restsOnATimeout()
        || (symptom == Symptom.THROWN && past().has(PatienceEnded.class));
  }

  public Family family() {
    return symptom.family();
  }

  public Harm harm() {
    if (symptom == Symptom.OFFSET_MUTATED) {
      return Harm.SPOILS_LATER_CALLS;
    } else if (symptom == Symptom.FRAME_SWAPS_COLUMNS) {
      return Harm.BREAKS_REAL_QUERIES;
    }
    return isIn(Call.STOP) ? Harm.NONE_TO_OTHER_CHECKS : family().harm();
  }

  /** Whether records that were appended are missing, or in the wrong batch. */
  public boolean movesKnownRows() {
    return family().movesRows() && symptom != Symptom.ROWS_UNKNOWN;
  }

  /** Whether it is the failure of such a call. */
  public boolean isIn(Call call) {
    return failure != null && failure.call() == call;
  }

  /** Where the source threw, if it did. */
  public Optional<ThrowSite> site() {
    return symptom == Symptom.THROWN
        ? Optional.ofNullable(failure).map(ThrowSite::of)
        : Optional.empty();
  }

  /** Where a call hung, as the first line of its stack says. */
  public Optional<String> placeOfHang() {
    return Optional.ofNullable(failure)
        .filter(Failure::hung)
        .flatMap(hang -> hang.stack().lines().findFirst());
  }

  /** The ids that are missing or extra. */
  public List<Long> wrongIds() {
    return Stream.concat(missing.stream(), extra.stream()).distinct().sorted().toList();
  }

  /** Whether the two could be views of one fault. */
  public boolean resembles(Anomaly other) {
    if (symptom == Symptom.THROWN && other.symptom == Symptom.THROWN) {
      return site().orElseThrow().isSameAs(other.site().orElseThrow());
    } else if (symptom == Symptom.HUNG && other.symptom == Symptom.HUNG) {
      return placeOfHang().equals(other.placeOfHang());
    } else if (column != null && other.column != null) {
      return column.name().equals(other.column.name());
    }
    boolean eitherWay =
        family() == Family.MISPLACED_ROWS || other.family() == Family.MISPLACED_ROWS;
    return family() == other.family()
        || (eitherWay && family().movesRows() && other.family().movesRows());
  }

  /** The rule that it breaks if it needs no feature that has a rule. */
  public Rule plainRule() {
    if (rule != null) {
      return rule;
    } else if (isIn(Call.COMMIT)) {
      return Rule.COMMIT_BOUNDS;
    }
    boolean aboutPolls =
        symptom == Symptom.OFFSET_STALLS
            || symptom == Symptom.ROWS_COME_LATE
            || symptom == Symptom.ROWS_LEFT_FOR_LATER
            || isIn(Call.POLL)
            || isIn(Call.CREATE)
            || isIn(Call.INITIAL_OFFSET);
    return aboutPolls ? Rule.OFFSET_COVERS_AVAILABLE : Rule.BATCH_EXACT_RANGE;
  }
}
