package io.sourcetck.report.internal;

import static io.sourcetck.report.SampleFaults.COMMITS;
import static io.sourcetck.report.SampleFaults.LOST;
import static io.sourcetck.report.SampleFaults.THREW;
import static io.sourcetck.report.SampleFaults.having;
import static io.sourcetck.report.SampleFaults.reproduced;
import static io.sourcetck.report.SampleFaults.waived;
import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Moment;
import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.SampleFaults;
import io.sourcetck.report.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a user hands to a maintainer: a fault's reproduction and its bug report. */
class HandOverTest {
  private static final String SOURCE = "// Run it with Spark.\nclass Reproduce {}\n";
  private static final Fault SHOWN = reproduced(LOST, SOURCE);

  @TempDir Path folder;

  @Test
  void bugReportStandsAlone() {
    assertThat(bugOf(having(waived(THREW), SHOWN).connector(Map.of("topic", "orders")), 2))
        .startsWith(
            """
            # `LogProvider 2.1`: a streaming read misses rows, given a commit

            ## Environment

            - Connector: `com.example.LogProvider (log-2.1.jar, version 2.1)`
            - Versions: `Spark 3.5.10, Scala 2.12.18, Java 17.0.16`
            """)
        .containsSubsequence(
            "topic = orders",
            """
            1. Write row 1 to the store.
            2. Spark asks for the latest offset, and gets 1. Call that offset A.
            3. Write rows 2, 3 to the store.
            4. Spark calls the source's commit() with A.
            5. Spark reads the batch after A up to B. It holds row 3. It lacks row 2.
            6. Give up waiting. **This is where it goes wrong.**
            """,
            "should have given row 2",
            "row 2 never reaches the sink",
            "```java\n" + SOURCE + "```");
    assertThat(bugOf(having(waived(THREW)), 1))
        .contains("getBatch threw", "3 of 20 replays", "at Log$Reader.open")
        .doesNotContainIgnoringCase("waive")
        .doesNotContain("the vendor knows", "sourcetck.replay");
  }

  @Test
  void longMessageLeavesItsDetailOutOfTheTitle() {
    String text = "For (A, B], getBatch() threw LogGone: " + "it is gone and ".repeat(20);
    Counterexample example = THREW.counterexample();
    Fault fault =
        new Fault(THREW.id(), text, List.of(), null, null, null, null, example, null, null);

    assertThat(bugOf(having(fault), 1).lines().findFirst().orElseThrow())
        .endsWith(": `getBatch() threw LogGone`");
  }

  @Test
  void bugReportHasNoSecretNoFolderAndNoMentionAndFitsATracker() {
    String text = "@ann saw opensesame9 in /home/ann/data/1.json " + "x ".repeat(5000);
    Moment moment = new Moment(1, Moment.Kind.NOTE, text, null, 0, false, List.of());
    Counterexample example =
        SampleFaults.example(
            "x", Collections.nCopies(60, moment), List.of(), List.of(), true, text, text);
    Fault fault =
        new Fault(COMMITS + "/x", text, List.of(text), null, null, null, null, example, null, null);

    String bug =
        bugOf(
            having(reproduced(fault, "y ".repeat(10_000)))
                .connector(Map.of("password", "opensesame9")),
            1);

    assertThat(bug)
        .hasSizeLessThan(65_536)
        .contains("1.json", "steps left out", "## Reproduction")
        .doesNotContain("opensesame9", "/home/ann");
    assertThat(bug.replaceAll("(?s)```.*?```", "").replaceAll("`.*?`", "")).doesNotContain("@");
  }

  @Test
  void filesGoWithTheirReportAndNoneOutlivesItsFault() {
    Path run = having(SHOWN).storeIn(folder.resolve("run"));
    Path site = folder.resolve("site");
    Site.copyTo(ReportFinder.find(run), site);

    for (Path each : List.of(run, site)) {
      assertThat(each.resolve("Reproduce.java")).content().startsWith(SOURCE);
      assertThat(each.resolve("bug-commit-bounds.md")).content().contains(SOURCE);
      assertThat(each.resolve("report.html"))
          .content()
          .contains("href=\"Reproduce.java\"", "href=\"bug-commit-bounds.md\"");
    }
    having(LOST).storeIn(run);
    assertThat(run.resolve("Reproduce.java")).doesNotExist();
    ReportFolder.delete(run);
    assertThat(run).doesNotExist();
  }

  @Test
  void fileThatAUserChangedOrCopiedStaysAndIsNotLinked() throws IOException {
    Path file = having(SHOWN).storeIn(folder).resolve("Reproduce.java");
    Path copy = Files.copy(file, folder.resolve("ReproduceAgain.java"));
    String mine = Files.readString(file).replace("{}", "{ int mine; }");
    Files.writeString(file, mine);

    having(SHOWN).storeIn(folder);
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("not written, since")
        .doesNotContain("href=\"Reproduce.java\"");
    ReportFolder.delete(folder);

    assertThat(file).hasContent(mine);
    assertThat(copy).exists();
  }

  @Test
  void reproductionStaysWholeOrGoes() {
    String ordinary = "// token: next\nclass Reproduce { int opensesame; }" + " ".repeat(19_000);
    assertThat(kept(reproduced(LOST, ordinary))).containsExactly(ordinary);
    assertThat(kept(reproduced(LOST, " ".repeat(20_001)))).isEmpty();
    assertThat(kept(reproduced(LOST, "load(\"db://ann:hunter22@host\")"))).isEmpty();
    assertThat(kept(reproduced(LOST, "connect(\"opensesame\")"))).isEmpty();
    assertThat(kept(SHOWN, reproduced(THREW, "class Other {}"))).containsExactly(SOURCE);
  }

  @Test
  void siteLeavesOutAReproductionThatNamesTheMachinesFolders() {
    Path run = having(reproduced(LOST, "load(\"/home/ann/data/x\")")).storeIn(folder.resolve("in"));
    Site.copyTo(ReportFinder.find(run), folder.resolve("site"));

    assertThat(sourcesIn(ReportFiles.read(run))).hasSize(1);
    assertThat(sourcesIn(ReportFiles.read(folder.resolve("site")))).isEmpty();
  }

  private static List<String> kept(Fault... faults) {
    return sourcesIn(
        Redactor.publishable(having(faults).connector(Map.of("password", "opensesame")).report()));
  }

  private static List<String> sourcesIn(Report report) {
    return Finding.in(report).stream()
        .flatMap(finding -> finding.reproduction().stream())
        .map(program -> program.source())
        .toList();
  }

  private static String bugOf(Samples run, int number) {
    return BugReport.allOf(run.report())
        .get("bug-commit-bounds" + (number == 1 ? "" : "-" + number) + ".md");
  }
}
