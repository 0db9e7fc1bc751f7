package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.CHANGE_ZONE;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.KEEP_DATAFRAME;
import static io.sourcetck.internal.plan.Step.Action.KEEP_ZONE;
import static io.sourcetck.internal.plan.Step.Action.MOVE_TO_ANOTHER_NODE;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.POLL_EARLY;
import static io.sourcetck.internal.plan.Step.Action.RUN_SECOND_QUERY;
import static io.sourcetck.internal.plan.Step.Action.SERIALIZE_OFFSETS;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.CRASH_BEFORE_LOG;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Choice.Slot;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.compose.Menu;
import io.sourcetck.internal.compose.Round;
import io.sourcetck.internal.feature.Feature.Role;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.RunOn;
import io.sourcetck.internal.plan.Step.Stop;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.DataFrameReused;
import io.sourcetck.internal.trace.Event.HostChanged;
import io.sourcetck.internal.trace.Event.MovedToAnotherNode;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Event.ZoneChanged;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** A new instance takes over from the checkpoint, here or elsewhere. */
public final class Restarts {
  /** It follows a stop or a crash. */
  public static final Feature RESTART =
      feature("restart", "a restart")
          .withRule(Rule.BATCH_AFTER_RESTART)
          .implying(Offsets.SERIALIZED, Reads.SECOND_READ)
          // spotless:off
          .examples(
              direct("restarts", append(2), BATCH, RESTART_AND_REPLAY, append(1), BATCH, append(2), RESTART_AND_REPLAY, BATCH, Steps.RESTART, BATCH, reread(0, Reread.ALL), DRAIN),
              direct("crashes", append(2), POLL, CRASH, append(2), POLL, CRASH_BEFORE_LOG, append(1), BATCH, CRASH, DRAIN),
              direct("a first batch that spans two polls", append(3), POLL, append(3), POLL, READ, CRASH, append(1), DRAIN),
              direct("instances that do little", Steps.RESTART, Steps.RESTART, POLL, CRASH_BEFORE_LOG, BATCH, append(1), Steps.RESTART, POLL, CRASH_BEFORE_LOG, DRAIN),
              direct("early polls and a crash", POLL_EARLY, append(1), DRAIN, append(2), BATCH, CRASH, DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.MISHAP,
                      "a-clean-stop",
                      round -> round.has(event -> event instanceof Stopped stop && !stop.crash()))
                  .by(STOP),
              crash(
                      "a-crash-before-the-log",
                      (round, at) -> !hasRun(round, at) && !round.replaysAfter(at))
                  .by(POLL, new Stop(true, false)),
              crash(
                      "a-crash-before-the-run",
                      (round, at) -> !hasRun(round, at) && round.replaysAfter(at))
                  .at(Slot.BEFORE_THE_RUN)
                  .by(GO_DOWN),
              crash(
                      "a-crash-after-the-run",
                      (round, at) -> hasRun(round, at) && round.replaysAfter(at))
                  .at(Slot.AFTER_THE_RUN)
                  .by(GO_DOWN))
          // spotless:off
          .phrases(
              steps(RESTART_AND_REPLAY, Steps.RESTART, POLL, CRASH_BEFORE_LOG),
              steps(append(2), POLL, CRASH, CRASH, reread(0, Reread.ALL)),
              steps(append(2), POLL, append(2), POLL, READ, RESTART_AND_REPLAY),
              steps(append(1), POLL, new Restart(false, true, Evaluation.NEVER)))
          // spotless:on
          .counting(
              "many restarts",
              11,
              append(1),
              BATCH,
              RESTART_AND_REPLAY,
              append(2),
              COMMIT_AND_BATCH,
              CRASH,
              append(1),
              Steps.RESTART)
          .occurring(Restarts::followsARestart)
          // The one instance still gets its offsets serialized, and replays its last batch.
          .removedBy(
              history ->
                  history.withBody(
                      history
                          .body()
                          .changing(
                              step ->
                                  step instanceof Restart
                                          || step instanceof Stop
                                          || step instanceof Limit
                                      ? SERIALIZE_OFFSETS
                                      : step)
                          .steps()))
          .witnessedBy(
              trace -> trace.history().mode().showsCalls() ? batchesAfterARestart(trace) : 0)
          .causeOfWrongRows(
              "The batch depends on state that differs in a new instance, since the same calls on one instance give the right rows.")
          .cure(
              "Keep all that a batch needs in its offsets, or write it under the metadata path before returning the offset. A new instance gets its first request before any poll, and stop() may never have run.")
          .build();

  static final String ANOTHER_NODE_ID = "another-node";

  /** The query is restarted in a JVM that has only the options and the metadata. */
  public static final Feature ANOTHER_NODE =
      feature(ANOTHER_NODE_ID, "a restart in another JVM")
          .withRule(Rule.BATCH_ON_ANOTHER_NODE)
          .implying(RESTART)
          // spotless:off
          .examples(
              direct("a first batch on another node", POLL, append(3), POLL, READ, MOVE_TO_ANOTHER_NODE),
              direct("later batches on another node", append(2), BATCH, append(2), COMMIT_AND_BATCH, append(3), BATCH, MOVE_TO_ANOTHER_NODE))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.MISHAP,
                      ANOTHER_NODE_ID,
                      round -> round.has(MovedToAnotherNode.class::isInstance))
                  .at(Slot.AFTER_THE_RUN)
                  .by(MOVE_TO_ANOTHER_NODE)
                  .last())
          .occurringIn(
              past ->
                  past.has(MovedToAnotherNode.class)
                      || past.all(HostChanged.class)
                          .anyMatch(
                              change ->
                                  change
                                      .host()
                                      .needs()
                                      .equals(Optional.of(Capability.OTHER_DRIVER))))
          .removedBy(
              history ->
                  history
                      .changing(
                          step ->
                              step instanceof RunOn
                                      && step.needs().equals(Optional.of(Capability.OTHER_DRIVER))
                                  ? Steps.COME_BACK
                                  : step)
                      .replacing(
                          step ->
                              step == MOVE_TO_ANOTHER_NODE
                                  ? steps(append(2), CRASH, reread(0, Reread.ALL))
                                  : steps(step)))
          .witnessedAfter(MovedToAnotherNode.class)
          .causeOfWrongRows(
              "The batch depends on something that only the first JVM has, since a restart in that JVM gives the right rows.")
          .cure("Keep all that a batch needs in the offsets, the options and the metadata path.")
          .build();

  /**
   * An instance runs in another time zone, and in the second JVM another locale and charset too.
   */
  public static final Feature OTHER_ZONE =
      feature("other-zone", "another time zone, locale or charset")
          .as(Role.DETAIL)
          .withRule(Rule.ZONE_CHANGES_NOTHING)
          // spotless:off
          .examples(
              direct("restarts in another time zone", append(2), BATCH, append(1), BATCH, CHANGE_ZONE, CRASH, append(2), BATCH, CHANGE_ZONE, CRASH, DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.SET_UP, "other-zone", round -> round.whole().has(ZoneChanged.class))
                  .by(CHANGE_ZONE))
          .phrases(steps(append(2), POLL, READ, CHANGE_ZONE, CRASH))
          .occurringAs(ZoneChanged.class)
          .removedBy(
              history ->
                  history
                      .dropping(CHANGE_ZONE, KEEP_ZONE)
                      .replacing(
                          step ->
                              step == MOVE_TO_ANOTHER_NODE || step instanceof RunOn
                                  ? steps(KEEP_ZONE, step)
                                  : steps(step)))
          .witnessedAfter(ZoneChanged.class)
          .cause(Restarts::causeInAnotherZone)
          .cure(
              "Keep and send times as instants, and name the locale and the charset wherever text is made or read. If the connector documents that it follows the zone, use Settings.withOneTimeZone.")
          .build();

  /** A second instance comes from the same table object, or the same loaded provider. */
  public static final Feature SAME_DATAFRAME =
      feature("same-dataframe", "one DataFrame that is started twice")
          .withRule(Rule.QUERIES_INDEPENDENT)
          .implying(RESTART)
          // spotless:off
          .examples(
              direct("one DataFrame restarted", KEEP_DATAFRAME, append(2), BATCH, RESTART_AND_REPLAY, append(1), COMMIT_AND_BATCH, append(1), POLL, CRASH, DRAIN),
              direct("one DataFrame in two queries", KEEP_DATAFRAME, append(2), BATCH, RUN_SECOND_QUERY, append(1), RUN_SECOND_QUERY, DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.SET_UP,
                      "same-dataframe",
                      round -> round.whole().has(DataFrameReused.class))
                  .by(KEEP_DATAFRAME)
                  .never(Menu.NO_RESTART)
                  .never(ANOTHER_NODE_ID))
          .occurring(anomaly -> anomaly.trace().upTo(anomaly.at()).has(DataFrameReused.class))
          .dropping(KEEP_DATAFRAME)
          .witnessedAfter(DataFrameReused.class)
          .cause(
              "The table or the provider keeps state from the first start, since the same history passes when the stream is loaded anew.")
          .cure("Make a new scan and a new stream, with clients of their own, at each start.")
          .build();

  private Restarts() {}

  static long batchesAfterARestart(Trace trace) {
    return trace
        .afterFirst(event -> event instanceof Starting start && start.instance() > 1)
        .batchesWithRows();
  }

  private static Choice crash(String id, BiPredicate<Round, Integer> isOfItsKind) {
    return Choice.of(
        Dimension.MISHAP,
        id,
        round ->
            round
                .placesOf(event -> event instanceof Stopped stop && stop.crash())
                .anyMatch(at -> isOfItsKind.test(round, at)));
  }

  private static boolean hasRun(Round round, int crash) {
    return round.callBefore(crash).filter(Round::gaveRows).isPresent();
  }

  /** An instance that fails to load has no event of its own. */
  private static boolean followsARestart(Anomaly anomaly) {
    Trace past = anomaly.past();
    return past.all(Starting.class).anyMatch(start -> start.instance() > 1)
        || past.has(MovedToAnotherNode.class)
        || (anomaly.isIn(Call.CREATE) && past.has(Stopped.class));
  }

  private static Optional<String> causeInAnotherZone(Anomaly anomaly, List<Feature> needs) {
    String setting =
        needs.contains(ANOTHER_NODE)
            ? "the JVM's default time zone, locale or charset"
            : "the session's time zone";
    return Optional.of(
            anomaly.family() == Family.CHANGED_ROWS
                ? "A column's value depends on " + setting + "."
                : "Which records a range holds depends on "
                    + setting
                    + ", as it does when a cursor is sent as a local date and time.")
        .filter(any -> anomaly.harm() == Harm.WRONG_ROWS);
  }
}
