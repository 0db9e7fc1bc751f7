package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.KEEP_TASKS;
import static io.sourcetck.internal.plan.Step.Action.KILL;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.USE_LOWER_CASE;
import static io.sourcetck.internal.plan.Step.Action.USE_PLAIN_FOLDER;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COME_BACK;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.query;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.compose.Menu;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Step.RunOn;
import io.sourcetck.internal.trace.Event.HostChanged;
import io.sourcetck.internal.trace.Event.Killed;
import io.sourcetck.internal.trace.Event.TasksOnAnExecutor;
import io.sourcetck.internal.trace.Trace;
import java.util.List;

/** Where a connector really runs: with executors, on drivers that differ and die, in releases. */
public final class Hosts {
  private static final String KEEP_READING =
      "Put a version into each offset and each metadata file, and keep reading the older ones as they were meant.";
  private static final Step OTHER_DRIVER = new RunOn(Host.ANOTHER_DRIVER);
  private static final Step SLOW_DRIVER = new RunOn(Host.SLOW_CLOCK);
  private static final Step EARLIER = new RunOn(Host.EARLIER_RELEASE);

  /** What the earlier release made of a space or a capital letter is not in question. */
  private static final List<Step> PLAINLY = steps(USE_PLAIN_FOLDER, USE_LOWER_CASE);

  /** The second JVM's tasks run in a third, which has seen no call of any driver. */
  public static final Feature EXECUTOR =
      feature("executor", "tasks in another JVM than the driver's")
          .withRule(Rule.TASKS_RUN_ON_EXECUTORS)
          .implying(Restarts.ANOTHER_NODE)
          .occurringAs(TasksOnAnExecutor.class)
          .removedBy(history -> history.dropping(KEEP_TASKS).openingWith(steps(KEEP_TASKS)))
          .witnessedAfter(TasksOnAnExecutor.class)
          .cause(
              "A task relies on something that only the driver's JVM has, such as a static field or the session, since the same batch is right where both share a JVM.")
          .cure("Put all that a task needs into its partition, its reader factory or its closure.")
          .build();

  /** The query restarts on a driver whose clock is behind. */
  public static final Feature SLOW_CLOCK =
      feature("slow-clock", "a driver whose clock is " + Host.SECONDS_BEHIND + " s behind")
          .withRule(Rule.CLOCK_MAY_BE_BEHIND)
          .implying(Triggers.REAL_QUERY, Restarts.ANOTHER_NODE)
          // spotless:off
          .examples(
              query("a clock that is behind", BATCH, append(3), DRAIN, SLOW_DRIVER, BATCH, append(2), BATCH, COME_BACK, append(1), DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.MISHAP,
                      "a-slow-clock",
                      round -> round.has(new HostChanged(Host.SLOW_CLOCK)::equals))
                  .by(SLOW_DRIVER, BATCH, COME_BACK))
          .occurringIn(
              past ->
                  past.all(HostChanged.class).anyMatch(change -> change.host() == Host.SLOW_CLOCK))
          .removedBy(
              history -> history.changing(step -> step.equals(SLOW_DRIVER) ? OTHER_DRIVER : step))
          .witnessedBy(trace -> trace.since(Host.SLOW_CLOCK).batchesWithRows())
          .causeOfMovedRows(
              "The offset follows the driver's clock, so it goes back where that clock is behind the last driver's.")
          .cure(
              "Take the offset from the store, and never return one below the offset that the query has logged.")
          .build();

  /** The driver's JVM is killed, so that neither {@code stop()} nor any hook runs. */
  public static final Feature DEATH =
      feature("kill", "a driver that is killed")
          .withRule(Rule.KILL_IS_SURVIVED, Rule.KILL_LEAVES_NOTHING)
          .implying(Triggers.REAL_QUERY, Restarts.ANOTHER_NODE)
          // spotless:off
          .examples(
              query("a driver that is killed", BATCH, append(2), DRAIN, append(2), OTHER_DRIVER, BATCH, KILL, append(1), DRAIN))
          // spotless:on
          .occurringAs(Killed.class)
          .removedBy(history -> history.changing(step -> step == KILL ? COME_BACK : step))
          .witnessedAfter(Killed.class)
          .unwitnessedIf("No query ran in the second JVM, so there was none to kill.")
          .cause(
              "The source relies on stop() to undo something in the store, such as a lock, and a driver that dies never calls it.")
          .cure(
              "Give what the source keeps in the store a name that comes from the checkpoint, and take it over at each start.")
          .build();

  /** The current release resumes a checkpoint of the earlier one. */
  public static final Feature UPGRADE =
      feature("upgrade", "a checkpoint of the earlier release")
          .withRule(Rule.UPGRADE_IS_EXACT)
          .implying(Triggers.REAL_QUERY, Restarts.RESTART)
          // spotless:off
          .examples(
              plainly("an upgrade after a clean stop", append(2), EARLIER, DRAIN, append(3), DRAIN, COME_BACK, append(2), DRAIN),
              plainly("an upgrade in the first batch", append(3), EARLIER, POLL, GO_DOWN, COME_BACK, append(2), DRAIN),
              plainly("an upgrade in a later batch", append(2), EARLIER, DRAIN, append(3), POLL, READ, GO_DOWN, COME_BACK, append(1), DRAIN),
              plainly("an upgrade with a backlog", append(2), EARLIER, DRAIN, append(3), DRAIN, append(12), append(3), COME_BACK, DRAIN),
              plainly("an upgrade under a limit", new Limit(LimitSize.ONE), append(1), EARLIER, DRAIN, append(3), append(2), BATCH, COME_BACK, DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.PAST,
                      "an-earlier-release",
                      round -> round.whole().since(Host.EARLIER_RELEASE).has(HostChanged.class))
                  .after(USE_PLAIN_FOLDER, USE_LOWER_CASE)
                  .by(
                      List.of(
                          steps(append(2), EARLIER, BATCH, COME_BACK),
                          steps(append(2), EARLIER, POLL, GO_DOWN, COME_BACK)))
                  .never(Menu.FIRST_BATCH, Menu.NO_RESTART)
                  .never("explicit-start")
                  .never("latest"))
          .occurringIn(past -> past.since(Host.EARLIER_RELEASE).size() > 0)
          .removedBy(history -> history.changing(step -> step.equals(EARLIER) ? COME_BACK : step))
          .witnessedBy(
              trace -> trace.since(Host.EARLIER_RELEASE).since(Host.THIS_JVM).batchesWithRows())
          .unwitnessedIf(
              "The earlier release failed by itself in each history, before it had a checkpoint to hand over.")
          .causeOfWrongRows(
              "An offset or the metadata of the earlier release means something else to this one, since the same history passes on one release.")
          .cure(KEEP_READING)
          .cause(
              Symptom.THROWN,
              "This release cannot read an offset or the metadata that the earlier one has written.")
          .cure(KEEP_READING)
          .build();

  /** The earlier release resumes a checkpoint of the current one. */
  public static final Feature DOWNGRADE =
      feature("downgrade", "a way back to the earlier release")
          .withRule(Rule.DOWNGRADE_IS_EXACT)
          .implying(UPGRADE)
          // spotless:off
          .examples(
              plainly("a way back", append(2), DRAIN, append(3), DRAIN, EARLIER, append(2), DRAIN))
          // spotless:on
          .occurringIn(Trace::wentBackARelease)
          .removedBy(UPGRADE::without)
          .witnessedBy(trace -> trace.wentBackARelease() ? 1 : 0)
          .build();

  private Hosts() {}

  private static History plainly(String name, Step... steps) {
    return query(name, steps).openingWith(PLAINLY);
  }
}
