package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.START_AT_LATEST;
import static io.sourcetck.internal.plan.Step.Action.USE_OTHER_FILE_SYSTEM;
import static io.sourcetck.internal.plan.Step.Action.USE_SESSION_FILE_SYSTEM;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.CRASH;
import static io.sourcetck.internal.plan.Steps.RESTART;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.join;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.CrashAtWrite;
import io.sourcetck.internal.trace.Event.MetadataLeftBehind;
import io.sourcetck.internal.trace.Event.MetadataWritten;
import io.sourcetck.internal.trace.Event.OtherFileSystemUsed;
import io.sourcetck.internal.trace.Trace;
import java.util.List;
import java.util.stream.IntStream;

/** Where a source keeps its metadata, and what can happen while it writes there. */
public final class Checkpoints {
  /** Shrinking can hardly bring a later write forward. */
  private static final int EARLY_WRITES = 15;

  private static final String OPEN_THE_PATH =
      "Open the path with new Path(metadataPath).getFileSystem(conf).";
  private static final String CRASHING = ", crashing at write ";

  /** The metadata path has another scheme than the default file system, as one on S3 has. */
  public static final Feature OTHER_FILE_SYSTEM =
      feature("other-file-system", "a checkpoint that is not on the default file system")
          .withRule(Rule.METADATA_ON_ANY_FILE_SYSTEM)
          // A crash may cut a drain short, so these end in two.
          // spotless:off
          .examples(
              direct("a checkpoint elsewhere", USE_OTHER_FILE_SYSTEM, append(2), BATCH, append(1), COMMIT_AND_BATCH, RESTART_AND_REPLAY, append(1), COMMIT_AND_BATCH, DRAIN, RESTART, DRAIN),
              direct("latest with a checkpoint elsewhere", USE_OTHER_FILE_SYSTEM, START_AT_LATEST, append(12), POLL, append(2), BATCH, append(1), CRASH, DRAIN, RESTART, DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.SET_UP,
                      "other-file-system",
                      round ->
                          round.whole().has(OtherFileSystemUsed.class)
                              && !isOfTheSession(round.whole()))
                  .by(USE_OTHER_FILE_SYSTEM))
          .occurringAs(OtherFileSystemUsed.class)
          .removedBy(
              history ->
                  history.dropping(
                      step ->
                          step == USE_OTHER_FILE_SYSTEM
                              || step == USE_SESSION_FILE_SYSTEM
                              || step instanceof CrashAtWrite))
          .witnessedBy(
              trace ->
                  trace.has(OtherFileSystemUsed.class) ? Restarts.batchesAfterARestart(trace) : 0)
          .cause(
              (anomaly, needs) -> anomaly.past().has(MetadataLeftBehind.class),
              "The source keeps its metadata on the local disk, whatever file system its path names, so a restart on another node does not find it.")
          .cure(OPEN_THE_PATH)
          .cause(
              "The source takes its metadata path for one on the default or the local file system.")
          .cure(OPEN_THE_PATH)
          .build();

  /** Only the session's settings define that file system, as they may define its credentials. */
  public static final Feature SESSION_FILE_SYSTEM =
      feature("session-file-system", "a checkpoint whose file system only the session defines")
          .withRule(Rule.METADATA_USES_SESSION_SETTINGS)
          .implying(OTHER_FILE_SYSTEM)
          // spotless:off
          .examples(
              direct("a file system of the session", USE_SESSION_FILE_SYSTEM, append(2), BATCH, append(1), COMMIT_AND_BATCH, RESTART_AND_REPLAY, append(1), DRAIN),
              direct("latest with a file system of the session", USE_SESSION_FILE_SYSTEM, START_AT_LATEST, append(2), POLL, append(2), BATCH, RESTART_AND_REPLAY, append(1), DRAIN))
          // spotless:on
          .composedAs(
              Choice.of(
                      Dimension.SET_UP,
                      "session-file-system",
                      round -> isOfTheSession(round.whole()))
                  .by(USE_SESSION_FILE_SYSTEM)
                  .onlyIf(capabilities -> capabilities.contains(Capability.FED)))
          .occurringIn(Checkpoints::isOfTheSession)
          .removedBy(
              history ->
                  history.changing(
                      step -> step == USE_SESSION_FILE_SYSTEM ? USE_OTHER_FILE_SYSTEM : step))
          .witnessedBy(trace -> isOfTheSession(trace) ? Restarts.batchesAfterARestart(trace) : 0)
          .cause(
              "The source opens its metadata path with the context's Hadoop settings, or with new ones, and not with the session's.")
          .cure(
              "Open the path with spark.sessionState().newHadoopConf(), as Spark opens the checkpoint.")
          .build();

  /** The process dies at one of the writes that a call makes under the metadata path. */
  public static final Feature METADATA_CRASH =
      feature("metadata-crash", "a crash while the source writes its metadata")
          .withRule(Rule.METADATA_CRASH_SAFE)
          .implying(OTHER_FILE_SYSTEM, Restarts.RESTART)
          .following(Checkpoints::crashingAtItsWrites)
          .shownBy(MetadataWritten.class, MetadataWritten::fatal)
          .removedBy(
              history ->
                  history.changing(
                      step -> step instanceof CrashAtWrite ? USE_OTHER_FILE_SYSTEM : step))
          .unwitnessedIf(
              "The source wrote nothing under its metadata path through that path's Hadoop file system, so there was no write to crash at.")
          .cause(
              (anomaly, needs) ->
                  anomaly
                      .past()
                      .all(MetadataWritten.class)
                      .filter(MetadataWritten::fatal)
                      .findFirst()
                      .map(
                          write ->
                              "A new instance does not get over the metadata as a crash leaves it "
                                  + write.what()
                                  + "."))
          .cure(
              "Write each file under a temporary name and rename it into place, never delete the old one first, and let a start get over leftovers and over an update that is half made.")
          .build();

  private Checkpoints() {}

  private static boolean isOfTheSession(Trace trace) {
    return trace.all(OtherFileSystemUsed.class).anyMatch(OtherFileSystemUsed::ofTheSession);
  }

  /** The same history again for each write, or for an even spread of them. */
  private static List<History> crashingAtItsWrites(Trace trace, int most) {
    History history = trace.history();
    if (history.name().contains(CRASHING)) {
      return List.of(); // Steering has taken its crash out again.
    }
    List<Integer> stepsOfWrites =
        trace.entries().stream()
            .filter(
                entry ->
                    entry.event() instanceof MetadataWritten
                        && history.steps().contains(USE_OTHER_FILE_SYSTEM))
            .map(Trace.Entry::step)
            .limit(history.isGenerated() ? EARLY_WRITES : Long.MAX_VALUE)
            .toList();
    int writes = stepsOfWrites.size();
    // An odd stride meets each of a file's points in turn.
    int stride = writes <= most ? 1 : (writes / most) | 1;
    // Each composed history gets only a few crashes, so each begins at another write.
    int first = history.isGenerated() ? 1 + history.steps().size() % stride : 1;
    return IntStream.iterate(first, write -> write <= writes, write -> write + stride)
        .limit(most)
        .mapToObj(write -> crashing(history, write, stepsOfWrites.get(write - 1)))
        .toList();
  }

  /** The rest of a composed history has been played, and would add nothing to the crash. */
  private static History crashing(History history, int write, int stepOfTheWrite) {
    List<Step> steps =
        history
            .changing(step -> step == USE_OTHER_FILE_SYSTEM ? new CrashAtWrite(write) : step)
            .steps();
    return new History(
        history.name() + CRASHING + write,
        history.mode(),
        history.isGenerated()
            ? join(steps.subList(0, stepOfTheWrite), steps(append(1), DRAIN, RESTART, DRAIN))
            : steps);
  }
}
