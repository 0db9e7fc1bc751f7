package io.sourcetck.internal.execute.engine;

import io.sourcetck.ability.SharedStore;
import io.sourcetck.internal.execute.context.Checkpoint;
import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.node.NodeKind;
import io.sourcetck.internal.execute.node.RemoteStream;
import io.sourcetck.internal.execute.node.Replay;
import io.sourcetck.internal.execute.spark.LoadedStream;
import io.sourcetck.internal.execute.store.RowReader;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.MovedToAnotherNode;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Range;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** Hands a stopped source's log to the second JVM, and records what it read there. */
final class RemoteReplay {
  private final DirectPlayer player;
  private final RunContext run;
  private final OffsetLog log;
  private final Path folder;

  RemoteReplay(DirectPlayer player, OffsetLog log, Path folder) {
    this.player = player;
    this.run = player.run;
    this.log = log;
    this.folder = folder;
  }

  /** Takes the number for the first frame that the other JVM makes. */
  void perform(int firstFrame) {
    if (log.lastLogged().isNone()) {
      return;
    }
    LoadedStream stream = player.loader.load();
    NodeKind there = player.elsewhere.secondJvm();
    RemoteStream remote = player.elsewhere.describe(stream, there);
    // Unread records let the other JVM show that it sees the store, even one that reading empties.
    player.store.append(2);
    run.waits.untilVisible(player.store.visibility.changedNanos());
    List<Range> ranges =
        Stream.of(log.lastLoggedStart(), log.committed())
            .distinct()
            .map(
                start ->
                    new Range(start, Spelling.SERIALIZED, log.lastLogged(), Spelling.SERIALIZED))
            .toList();
    Replay.Reply reply = player.elsewhere.ask(there, request(remote, ranges, "other-node"));
    run.workspace.otherNode(there).collectReach(run.stopwatch);
    Replay.Blindness blind = reply.blindness();
    if (blind != null && blind.inItsTasks() && there.hasExecutor()) {
      // If tasks beside their driver do see the store, it is the executor that they fail on.
      blind =
          player
              .elsewhere
              .ask(there.withoutExecutor(), request(remote, ranges, "one-jvm"))
              .blindness();
    }
    if (blind != null) {
      throw player.elsewhere.unavailable(
          "A fresh source in another JVM does not see the store ("
              + blind.why()
              + "), so it seems to live in the test's JVM. If it does not, let the fixture implement SharedStore.");
    }
    run.discoveries.sawRowsInAnotherJvm();
    player.elsewhere.arriveAt(there);
    record(reply, ranges, stream.schema(), firstFrame);
  }

  private Replay request(RemoteStream stream, List<Range> ranges, String name) {
    boolean isSeen =
        run.discoveries.otherJvmSeesTheStore() || player.store.fixture instanceof SharedStore;
    return new Replay(
        stream,
        player.checkpoint.queryId(),
        player.checkpoint.copyTo(folder.resolve(name)).metadataPath(),
        isSeen ? null : Checkpoint.in(folder.resolve("fresh-" + name)).metadataPath(),
        ranges.stream()
            .map(
                range ->
                    new Replay.Bounds(
                        range.start().isNone() ? null : range.start().json(), range.end().json()))
            .toList(),
        log.batchIdOf(log.lastLogged()),
        player.store.rowCap());
  }

  private void record(Replay.Reply reply, List<Range> ranges, StructType schema, int firstFrame) {
    Recorder recorder = player.recorder;
    recorder.add(new MovedToAnotherNode());
    RowReader reader = new RowReader(run, player.store);
    for (int i = 0; i < reply.batches().size(); i++) {
      Replay.Batch batch = reply.batches().get(i);
      int frame = firstFrame + i;
      recorder.add(new Requested(frame, ranges.get(i), Evaluation.NOW, batch.shape(), List.of()));
      recorder.add(new Evaluated(frame, ranges.get(i), reader.read(batch.rows(), schema)));
    }
    if (reply.failure() != null) {
      recorder.add(new Failed(reply.failure(), null));
    }
  }
}
