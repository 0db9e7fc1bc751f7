package io.sourcetck.internal.execute;

import static io.sourcetck.internal.plan.Steps.append;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.node.LoadedFrom;
import io.sourcetck.internal.execute.node.NodeKind;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.RunOn;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.Unavailable;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.report.Problem.Party;
import java.nio.file.Path;
import java.util.function.BiFunction;

/** Finds out whether a query in another JVM gets any row, before one is judged there. */
final class OtherHosts {
  private final RunContext run;
  private final BiFunction<History, WaitPolicy.Mode, Look> play;
  private boolean earlierReleaseWorks;

  OtherHosts(RunContext run, BiFunction<History, WaitPolicy.Mode, Look> play) {
    this.run = run;
    this.play = play;
  }

  /**
   * Rules the other driver out if the store lives in this JVM.
   *
   * @throws RunProblem if the earlier release cannot be run
   */
  void settleBefore(History history) {
    if (isWanted(Capability.OTHER_DRIVER, history) && !run.discoveries.otherJvmSeesTheStore()) {
      Trace there = probe(Host.ANOTHER_DRIVER, WaitPolicy.Mode.BRIEF);
      if (there.batchesWithRows() > 0) {
        run.discoveries.sawRowsInAnotherJvm();
      } else if (!there.has(Unavailable.class)) {
        run.discoveries.ruleOut(
            Capability.OTHER_DRIVER,
            "A query in another JVM does not see the store ("
                + whyBlind(there)
                + "), so it seems to live in the test's JVM.");
      }
    }
    if (isWanted(Capability.EARLIER_RELEASE, history) && !earlierReleaseWorks) {
      requireTheEarlierRelease();
      earlierReleaseWorks = true;
    }
  }

  private boolean isWanted(Capability host, History history) {
    return history.needs(host) && run.discoveries.capabilities().contains(host);
  }

  private void requireTheEarlierRelease() {
    Trace there = probe(Host.EARLIER_RELEASE, WaitPolicy.Mode.FULL);
    if (there.batchesWithRows() == 0) {
      throw new RunProblem(
          Party.SETUP,
          "The earlier release does not deliver a row in a JVM of its own ("
              + whyBlind(there)
              + "). Check its class path, and that another JVM can reach the store.",
          there.last(Failed.class).map(failed -> failed.failure().stack()).orElse(""));
    }
    NodeKind earlier = NodeKind.earlierRelease(run.config.get(Config.EARLIER_RELEASE));
    if (run.config.get(Config.PYTHON_COMMAND).isEmpty()
        && !run.workspace
            .otherNode(earlier)
            .ask(
                new LoadedFrom(earlier.firstEntries().stream().map(Path::toFile).toList()),
                run.stopwatch)) {
      throw RunProblem.setup(
          "The query used no class of the earlier release, so it ran the current one. Check that "
              + earlier.firstEntries()
              + " holds the connector.");
    }
  }

  private Trace probe(Host host, WaitPolicy.Mode mode) {
    History probe =
        Steps.query(
            "a query elsewhere",
            Action.USE_PLAIN_FOLDER,
            Action.USE_LOWER_CASE,
            append(1),
            new RunOn(host),
            Steps.BATCH,
            append(2),
            Action.DRAIN);
    return play.apply(probe, mode).trace();
  }

  private static String whyBlind(Trace there) {
    return there
        .last(Failed.class)
        .map(failed -> failed.failure().message())
        .or(() -> there.last(Unavailable.class).map(Unavailable::reason))
        .orElse("it reads no rows");
  }
}
