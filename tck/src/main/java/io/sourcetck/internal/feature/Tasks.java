package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.EVALUATE;
import static io.sourcetck.internal.plan.Step.Action.IN_NEXT_TASK;
import static io.sourcetck.internal.plan.Step.Action.SELECT_METADATA_COLUMNS;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.batch;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.evaluating;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.feature.Feature.Role;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.MetadataSelected;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Event.TaskPaused;
import io.sourcetck.internal.trace.Trace;
import java.util.List;

/** The ways in which Spark runs the frame of a batch, or does not. */
public final class Tasks {
  /** A sink ignores its batch, or a task fails halfway and runs again. */
  public static final Feature UNFINISHED_FRAME =
      feature("unfinished-frame", "a frame that runs late, in part or never")
          .as(Role.DETAIL)
          .withRule(Rule.BATCH_NEEDS_NO_EVALUATION)
          .showingLeaks()
          .implying(Reads.SECOND_READ)
          // spotless:off
          .examples(
              direct("frames that do not run", append(2), batch(Evaluation.NEVER), append(2), batch(Evaluation.LATE), append(1), EVALUATE, DRAIN),
              direct("retried tasks", append(4), batch(Evaluation.PARTLY), append(3), batch(Evaluation.PARTLY), DRAIN))
          // spotless:on
          // spotless:off
          .phrases(
              steps(append(2), batch(Evaluation.NEVER), append(2), BATCH),
              steps(append(5), batch(Evaluation.PARTLY)))
          // spotless:on
          .shownBy(
              Requested.class,
              request ->
                  !List.of(Evaluation.NOW, Evaluation.TWICE, Evaluation.SLICED)
                      .contains(request.evaluation()))
          .orUnseen(anomaly -> Restarts.RESTART.occursIn(anomaly))
          .removedBy(history -> history.changing(Tasks::runningWhole))
          .cause(
              (anomaly, needs) ->
                  anomaly.symptom() == Symptom.OFFSET_STALLS || anomaly.isIn(Call.POLL),
              "The poll depends on the tasks of an earlier batch having run.")
          .cure("Let a poll depend on nothing that a task does.")
          .cause(
              (anomaly, needs) ->
                  anomaly.harm() == Harm.WRONG_ROWS
                      && (ran(anomaly.past(), Evaluation.PARTLY)
                          || ran(anomaly.past(), Evaluation.TOGETHER)),
              "A task that stops halfway changes what its next attempt reads.")
          .cure(
              "Let each attempt of a task read its partition from the beginning, and change nothing.")
          .build();

  /** A self-union or a speculative attempt reads a partition while another task does. */
  public static final Feature TWO_READERS =
      feature("two-readers", "two tasks that read one partition at once")
          .as(Role.DETAIL)
          .withRule(Rule.READERS_INDEPENDENT)
          .implying(UNFINISHED_FRAME, Reads.SECOND_PLAN)
          // spotless:off
          .examples(
              direct("two readers at once", append(1), BATCH, append(6), batch(Evaluation.TOGETHER), DRAIN))
          // spotless:on
          .phrases(steps(append(6), batch(Evaluation.TOGETHER)))
          .shownBy(Requested.class, request -> request.evaluation() == Evaluation.TOGETHER)
          .removedBy(history -> history.replacing(Tasks::oneAfterTheOther))
          .cause(
              "Readers of one partition share state, such as a cursor or a client, since one after the other they work.")
          .cure(
              "Give each task a reader and a client of its own, or lend a pooled one to a single task at a time.")
          .build();

  /**
   * Spark optimises a V1 frame together with the query. Each slice that is compared is a witness.
   */
  public static final Feature PUSH_DOWN =
      feature("push-down", "pruned columns or a pushed filter")
          .as(Role.DETAIL)
          .withRule(Rule.BATCH_PRUNED_AND_FILTERED)
          .implying(Reads.SECOND_READ)
          // spotless:off
          .examples(
              direct("pruned columns and pushed filters", append(1), BATCH, append(3), append(2), batch(Evaluation.SLICED), DRAIN))
          // spotless:on
          .phrases(steps(append(3), append(2), batch(Evaluation.SLICED)))
          .occurringIn(past -> ran(past, Evaluation.SLICED))
          .removedBy(history -> history.changing(step -> twiceFor(Evaluation.SLICED, step)))
          .unwitnessedIf(
              "The frames are RDDs or local rows, which Spark prunes and filters itself.")
          .build();

  /**
   * A V2 source hands over its rows in columnar batches. It chooses that itself, in any history.
   */
  public static final Feature COLUMNAR =
      feature("columnar", "a columnar reader")
          .as(Role.ORDINARY)
          .withRule(Rule.V2_COLUMNAR_READS)
          .shownBy(Requested.class, request -> request.shape().columnar())
          .orUnseen(anomaly -> anomaly.past().isV2())
          .about(Tasks::isAboutTheFirstRun)
          .removedBy(history -> history)
          .unwitnessedIf("Applies to V2 sources whose reader factory supports columnar reads.")
          .build();

  /** A query selects a V2 table's metadata columns, from its start or from a restart on. */
  public static final Feature METADATA_COLUMNS =
      feature("metadata-columns", "a query that selects the metadata columns")
          .withRule(Rule.V2_METADATA_COLUMNS)
          // spotless:off
          .examples(
              direct("metadata columns", SELECT_METADATA_COLUMNS, append(3), BATCH, append(2), BATCH, CRASH, append(1), DRAIN),
              direct("metadata columns from a restart on", append(3), BATCH, append(2), BATCH, SELECT_METADATA_COLUMNS, RESTART_AND_REPLAY, append(1), DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.SET_UP,
                      "metadata-columns",
                      round -> round.whole().has(MetadataSelected.class))
                  .by(SELECT_METADATA_COLUMNS)
                  .never(Restarts.ANOTHER_NODE_ID)
                  .never(Neighbours.SECOND_QUERY_ID))
          .phrases(steps(SELECT_METADATA_COLUMNS, RESTART_AND_REPLAY))
          // A scan that refuses the columns fails before it is known to have them.
          .occurring(anomaly -> anomaly.history().steps().contains(SELECT_METADATA_COLUMNS))
          .dropping(SELECT_METADATA_COLUMNS)
          .witnessedBy(
              trace ->
                  trace
                      .afterFirst(
                          event -> event instanceof MetadataSelected selected && selected.inReach())
                      .batchesWithRows())
          .unwitnessedIf("The table declares no metadata column that a query could select.")
          .cause(
              "The scan does not give the columns that pruneColumns() asks for, in that order and with their declared types.")
          .cure(
              "Build each row from the schema that pruneColumns() was given, in which the metadata columns come last.")
          .build();

  /** The store changes while a task stands between two rows. */
  public static final Feature MID_TASK =
      feature("mid-task", "a change of the store in the middle of a task")
          .as(Role.DETAIL)
          .occurringAs(TaskPaused.class)
          .dropping(IN_NEXT_TASK)
          .build();

  private Tasks() {}

  private static boolean ran(Trace trace, Evaluation how) {
    return trace.all(Requested.class).anyMatch(request -> request.evaluation() == how);
  }

  /** A frame that ran in part and then whole still runs twice. */
  private static Step runningWhole(Step step) {
    List<Evaluation> once = List.of(Evaluation.NEVER, Evaluation.LATE, Evaluation.NOW);
    return step instanceof Restart restart
        ? new Restart(restart.crash(), restart.logsPending(), Evaluation.NOW)
        : evaluating(step, fate -> once.contains(fate) ? Evaluation.NOW : Evaluation.TWICE);
  }

  /** One task still gives up early, and the frame still runs again. */
  private static List<Step> oneAfterTheOther(Step step) {
    Step twice = twiceFor(Evaluation.TOGETHER, step);
    return twice.equals(step)
        ? steps(step)
        : steps(twice, new Reread(0, 1, Spelling.LIVE, Spelling.LIVE, Evaluation.PARTLY));
  }

  private static Step twiceFor(Evaluation replaced, Step step) {
    return evaluating(step, fate -> fate == replaced ? Evaluation.TWICE : fate);
  }

  /** A reader has a part only in which rows a batch gives at its first run. */
  private static boolean isAboutTheFirstRun(Anomaly anomaly, List<Feature> needs) {
    return anomaly.showsCalls()
        && needs.stream().allMatch(need -> need.role() == Role.ORDINARY)
        && (anomaly.isIn(Call.EVALUATE)
            || (anomaly.harm() == Harm.WRONG_ROWS
                && anomaly.plainRule() == Rule.BATCH_EXACT_RANGE));
  }
}
