package io.sourcetck.internal.run.assemble;

import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT;
import static io.sourcetck.internal.plan.Steps.GO_DOWN;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.join;
import static io.sourcetck.internal.plan.Steps.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.SourceApi;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Mode;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Append;
import io.sourcetck.internal.plan.Step.AppendConcurrently;
import io.sourcetck.internal.plan.Step.Batch;
import io.sourcetck.internal.plan.Step.Begin;
import io.sourcetck.internal.plan.Step.Commit;
import io.sourcetck.internal.plan.Step.CommitStyle;
import io.sourcetck.internal.plan.Step.CrashAtWrite;
import io.sourcetck.internal.plan.Step.EndTransaction;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.plan.Step.Interrupt;
import io.sourcetck.internal.plan.Step.InterruptedCall;
import io.sourcetck.internal.plan.Step.Limit;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.plan.Step.Read;
import io.sourcetck.internal.plan.Step.Reread;
import io.sourcetck.internal.plan.Step.Restart;
import io.sourcetck.internal.plan.Step.Spelling;
import io.sourcetck.internal.plan.Step.StartAt;
import io.sourcetck.internal.plan.Step.Stop;
import io.sourcetck.internal.plan.Trouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayFileTest {
  private static final Path STORED = Path.of("src/test/resources/replay-v1.json");
  private static final List<Step> ADDED_IN_VERSION_TWO =
      List.of(
          Action.PROBE_STORE,
          Action.RUN_AVAILABLE_NOW_UNSUPPORTED,
          Action.RUN_ONCE,
          Action.CRASH_IN_NEXT_RUN,
          Action.RUN_SECOND_QUERY,
          Action.KEEP_DATAFRAME,
          Action.USE_OTHER_FILE_SYSTEM,
          Action.SWITCH_START,
          Action.IN_NEXT_TASK,
          new Read(Evaluation.TOGETHER),
          new Read(Evaluation.SLICED),
          new Stop(true, false),
          new CrashAtWrite(2),
          new Interrupt(InterruptedCall.POLL),
          new Interrupt(InterruptedCall.GET_BATCH),
          new Interrupt(InterruptedCall.COMMIT),
          Action.HOLD_TRANSACTIONS,
          Action.CHANGE_ZONE,
          Action.KEEP_ZONE,
          new Begin(2),
          new EndTransaction(true, false),
          new AppendConcurrently(4),
          new StartAt(1),
          Action.CLOSE_PARTITION,
          Action.SPLIT_PARTITION,
          Action.REMOVE_PARTITION,
          Action.UPDATE_OLDEST,
          Action.UPDATE_NEWEST,
          Action.DELETE_OLDEST,
          Action.DELETE_NEWEST,
          Action.ADD_COLUMN,
          Action.DROP_COLUMN,
          Action.RENAME_COLUMN,
          Action.WIDEN_TYPE,
          Action.LOAD_ANEW);
  private static final List<Step> ADDED_IN_VERSION_THREE =
      Stream.<Step>concat(
              Stream.of(
                  Action.STOP_AND_THEN_COMMIT,
                  Action.SELECT_METADATA_COLUMNS,
                  Action.EXPIRE_OLDEST,
                  Action.USE_PLAIN_FOLDER,
                  Action.POLL_EARLY,
                  Action.BEGIN_STALE_READS,
                  Action.END_TROUBLE,
                  Action.WATCH_FILE_CALLS,
                  Action.WATCH_CONNECTIONS,
                  Action.USE_SESSION_FILE_SYSTEM,
                  Action.KEEP_TASKS,
                  Action.USE_LOWER_CASE,
                  new Step.SkipPositions(2000)),
              Stream.of(Trouble.values()).map(trouble -> new Step.Disturb(trouble, 1)))
          .toList();
  private static final List<Step> ADDED_FOR_REAL_QUERIES =
      Stream.<Step>concat(Stream.of(Host.values()).map(Step.RunOn::new), Stream.of(Action.KILL))
          .toList();
  private static final ReplayFile EVERY_STEP =
      new ReplayFile(
          "commit-bounds",
          "latest",
          SourceApi.V1,
          new History("replay", Mode.STAND_IN, everyStep()));

  @TempDir Path folder;

  /** Every name that version 1 can hold, so that renaming one fails this test. */
  private static List<Step> everyStep() {
    List<Step> steps = new ArrayList<>(List.of(Action.values()));

    steps.addAll(
        List.of(
            new Append(3),
            new Batch(true, Evaluation.NOW),
            new Restart(true, false, Evaluation.NEVER)));
    Stream.of(Evaluation.values()).map(Read::new).forEach(steps::add);
    Stream.of(Spelling.values())
        .map(form -> new Reread(1, 2, form, Spelling.LIVE, Evaluation.NOW))
        .forEach(steps::add);
    Stream.of(CommitStyle.values())
        .map(style -> new Commit(style, Spelling.LIVE))
        .forEach(steps::add);
    Stream.of(LimitSize.values()).map(Limit::new).forEach(steps::add);
    steps.removeAll(ADDED_IN_VERSION_TWO);
    steps.removeAll(ADDED_IN_VERSION_THREE);
    steps.removeAll(ADDED_FOR_REAL_QUERIES);
    // The file has a trigger for each point at which a query can die, and each becomes several
    // steps.
    List<Step> begun = steps(POLL, append(1), COMMIT);
    Step dies = new Stop(true, false);
    return join(
        steps,
        begun,
        steps(BATCH, POLL, append(1), dies),
        begun,
        steps(GO_DOWN),
        begun,
        steps(READ, GO_DOWN),
        begun,
        steps(BATCH, dies));
  }

  @Test
  void storedVersionTwoOpens() throws IOException {
    ReplayFile added =
        new ReplayFile(
            "interrupt-is-safe",
            null,
            SourceApi.AUTO,
            new History("replay", Mode.STAND_IN, false, ADDED_IN_VERSION_TWO));
    added.write(Path.of("target/replay-v2.json"));

    assertThat(ReplayFile.read(STORED.resolveSibling("replay-v2.json"))).isEqualTo(added);
  }

  @Test
  void storedVersionThreeOpens() {
    assertThat(ReplayFile.read(STORED.resolveSibling("replay-v3.json")).history().steps())
        .isEqualTo(ADDED_IN_VERSION_THREE);
    assertThat(ReplayFile.read(STORED.resolveSibling("replay-v3-query.json")).history().steps())
        .isEqualTo(ADDED_FOR_REAL_QUERIES);
  }

  @Test
  void whatIsWrittenReadsBack() throws IOException {
    Path file = folder.resolve("a replay.json");
    EVERY_STEP.write(file);

    assertThat(ReplayFile.read(file)).isEqualTo(EVERY_STEP);
  }

  @Test
  void storedVersionOneOpensAlsoWithByteOrderMarkAndCrlf() throws IOException {
    Path resaved =
        Files.writeString(
            folder.resolve("resaved.json"),
            "\uFEFF" + Files.readString(STORED).replace("\n", "\r\n"));

    assertThat(ReplayFile.read(STORED)).isEqualTo(EVERY_STEP).isEqualTo(ReplayFile.read(resaved));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"formatVersion\" : 1|\"formatVersion\" : 4|format version 4",
        "\"Append\"|\"Prepend\"|unknown step Prepend",
        "\"count\" : 3|\"count\" : 2000000000|An append takes 1 to",
        "\"DRAIN\"|\"DRIAN\"|DRIAN",
        "\"DRAIN\"|null|a step",
        "\"steps\"|\"stops\"|steps"
      })
  void damageIsNamed(String good, String bad, String cause) throws IOException {
    Path file =
        Files.writeString(folder.resolve("bad.json"), Files.readString(STORED).replace(good, bad));

    assertThatThrownBy(() -> ReplayFile.read(file))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("bad.json", cause);
  }

  @Test
  void oversizedFileIsRefusedUnread() throws IOException {
    Path file = Files.write(folder.resolve("big.json"), new byte[2 << 20]);

    assertThatThrownBy(() -> ReplayFile.read(file)).hasMessageContaining("limit of 1 MB");
  }
}
