package io.sourcetck.report.internal;

import static io.sourcetck.report.SampleFaults.COMMITS;
import static io.sourcetck.report.SampleFaults.CUT_SHORT;
import static io.sourcetck.report.SampleFaults.LOST;
import static io.sourcetck.report.SampleFaults.REPEATED;
import static io.sourcetck.report.SampleFaults.THREW;
import static io.sourcetck.report.SampleFaults.having;
import static io.sourcetck.report.SampleFaults.several;
import static io.sourcetck.report.SampleFaults.waived;
import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Report;
import io.sourcetck.report.SampleFaults;
import io.sourcetck.report.Samples;
import io.sourcetck.report.Status;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every format tells the same of faults and coverage. */
class FaultRenderingTest {
  static Stream<Named<Function<Report, String>>> formats() {
    return Stream.of(
        Named.of("summary", TextReport::summary),
        Named.of("assertion", TextReport::refusal),
        Named.of("page", ReportPage::render),
        Named.of("Markdown", MarkdownReport::render));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void everyFaultIsShownInFullAndThoseThatHappenInSparkComeFirst(Function<Report, String> format) {
    assertThat(format.apply(several().report()))
        .containsSubsequence(
            LOST.id(),
            "a waiver can name this id",
            "read (A, B]",
            LOST.cause(),
            LOST.cure(),
            "replay-lost.json",
            REPEATED.id(),
            "read (None, B]",
            "replay-repeated.json",
            THREW.id(),
            "a commit, a restart",
            "3 of 20 replays",
            "request (A, A]",
            "Run it again",
            "replay-threw.json");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void waivedFaultIsShownAfterThoseThatFail(Function<Report, String> format) {
    assertThat(format.apply(having(waived(LOST), THREW).report()))
        .containsSubsequence(THREW.id(), "request (A, A]", LOST.id(), "the vendor knows");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void faultWithoutACauseBorrowsNoneFromTheCatalogue(Function<Report, String> format) {
    RuleInfo rule = Catalogue.version(1).rule(COMMITS);
    assertThat(format.apply(having(THREW).report()))
        .doesNotContain("Likely cause", "Cure", "usual cause", rule.cause(), rule.cure());
  }

  @ParameterizedTest
  @MethodSource("formats")
  void counterexampleOfReleaseOneGetsTheUsualCause(Function<Report, String> format) {
    Samples run = Samples.passing().with(Samples.failure(COMMITS, "lost", Samples.example()));
    assertThat(format.apply(run.report()))
        .containsSubsequence("usual cause", "commit() discards too much")
        .doesNotContain("Likely cause", "Fault id");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void whatARealQueryShowedIsNeverCalledUnreal(Function<Report, String> format) {
    Counterexample shown =
        SampleFaults.example("x", List.of(), List.of(), List.of(), false, "row 2 twice", null);
    assertThat(format.apply(having(SampleFaults.repeated(shown)).report()))
        .contains("This happens in a real query.")
        .doesNotContain("Spark does not make");
    assertThat(format.apply(having(REPEATED).report())).contains("Spark does not make");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void stackDoesNotRepeatTheMessage(Function<Report, String> format) {
    String text = format.apply(having(THREW).report());
    assertThat(text.substring(text.indexOf("Stack")).split("Bug report", -1)[0])
        .contains("at Log$Reader.open")
        .doesNotContain("no segment");
  }

  @Test
  void stackKeepsWhatTheMessageLacks() {
    String stack = "java.io.IOException: one\ntwo\n\tat A.b";
    assertThat(Text.stackBeyond("poll threw IOException: one\ntwo", stack)).isEqualTo("\tat A.b");
    assertThat(Text.stackBeyond("poll threw IOException: one", stack)).isEqualTo("two\n\tat A.b");
    assertThat(Text.stackBeyond("poll threw at A.b", stack)).isEqualTo(stack);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void coverageComesBeforeTheFaults(Function<Report, String> format) {
    assertThat(format.apply(several().report()))
        .containsSubsequence(
            "5 of 7 areas tried", "Not tried", "limits", "retention", "read (A, B]")
        .contains(
            "The limit never split a backlog. Check the spelling of maxRows.",
            "2 drains were cut short");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void connectorReproductionTriedAreasAndNotesAreNamed(Function<Report, String> format) {
    Samples run =
        having(SampleFaults.reproduced(LOST, "class Reproduce {}"))
            .with(Samples.IDLE, Status.NOTED)
            .connector(Map.of("topic", "orders"));
    assertThat(format.apply(run.report()))
        .contains("com.example.LogProvider (log-2.1.jar, version 2.1)", "Reproduce.java")
        .contains("1 rule has a note. " + Glossary.NOTE)
        .containsPattern("topic (=|&#x3D;) orders")
        .containsPattern("Tried:(</b>)? core, another node, limits");
  }

  @Test
  void passWithANoteDoesNotClaimThatEveryRuleHolds() {
    assertThat(Wording.gist(Samples.passing().report())).contains("Every rule");
    assertThat(Wording.gist(Samples.passing().with(Samples.IDLE, Status.NOTED).report()))
        .isEqualTo("No rule failed, but read the notes.");
  }

  @Test
  void eachReasonOfAnAreaHasALineThatNamesItsRules() {
    Report report = Samples.passing().with("retention-of-unread", Status.NOT_APPLICABLE).report();
    assertThat(TextReport.coverage(report))
        .endsWith(
            "Not tried: retention (retention-of-committed): Implement Retention in the fixture.",
            "Not tried: retention (retention-of-unread): because");
  }

  @Test
  void runThatStoppedEarlySaysWhy() {
    Samples run = having(LOST).endedAtTheFirstFault();
    assertThat(TextReport.refusal(run.report())).contains("3 of 60 histories, as fail-fast asks");
    assertThat(TextReport.refusal(run.problem(new Problem(Problem.Party.KIT, "x", null)).report()))
        .contains("stopped after 3 of 60 histories, because the kit itself failed")
        .doesNotContain("fail-fast");
  }

  @Test
  void badgeCountsTheAreas() {
    assertThat(Badge.render(several().report()))
        .contains(">5 of 7 areas</text>", "Not tried: limits", "2 drains were cut short");
  }

  @Test
  void markdownGivesTheRecordedReasonThatARuleWasNotChecked() {
    String id = "instances-isolated";
    Samples run = several().with(Samples.result(id, Status.NOT_APPLICABLE, 0, "Port 9 | in use."));
    assertThat(MarkdownReport.render(run.report()))
        .contains(id + ": `Port 9 | in use.`")
        .doesNotContain(Catalogue.version(1).rule(id).unlock());
  }

  @Test
  void summaryGivesEachReasonOnce() {
    Samples run = several();
    for (String id : List.of(Samples.OUTAGE, "partitions-may-grow", "query-exactly-once")) {
      run.blocked(id, COMMITS);
    }
    assertThat(TextReport.summary(run.report()))
        .startsWith("LogSubject is NONCONFORMANT with 3 faults; 3 of 7 areas tried")
        .contains("Not tried: partitions, outages: Blocked by commit-bounds.")
        .containsOnlyOnce("Blocked by")
        .containsOnlyOnce("Applies to V2 sources only")
        .containsOnlyOnce(CUT_SHORT)
        .containsOnlyOnce(LOST.message());
  }

  @Test
  void rulesFailureTellsEachOfItsFaults() {
    Report report = having(LOST, waived(THREW)).report();
    String rule = "Rule: " + Catalogue.version(1).rule(COMMITS).meaning();
    assertThat(TextReport.failure(report, report.result(COMMITS)).replace(rule, "Rule: ..."))
        .isEqualTo(
            """
            commit-bounds failed (fault 1 of 2, seed 42, shrunk from 19 steps to 6)
            (A, B] lacks row 2 after commit A.
            Fault id: commit-bounds/lost-rows/commit (a waiver can name this id)
            Needs: a commit
              1 append 1
              2 poll -> A = 1
              3 append 2, 3
              4 commit A
              5 read (A, B] -> 3 (missing 2)
            > 6 give up waiting
            missing: 2
            Spark makes this sequence of calls today.
            In a real query: row 2 never reaches the sink
            Rule: ...
            Likely cause: Row 2 was gone after the commit of A, which does not cover it.
            Cure: Discard only records at or below the committed offset.
            Replay file: replay-lost.json
            Run it again:
              %s
            Bug report to paste into a tracker: bug-commit-bounds.md

            commit-bounds failed, and is waived (fault 2 of 2, seed 42, shrunk from 19 steps to 2)
            getBatch threw java.lang.NullPointerException: no segment
            Fault id: commit-bounds/threw-NullPointerException-in-Log$Reader.open/commit-restart
            Needs: a commit, a restart
            Rate: 3 of 20 replays
            Waiver: the vendor knows
              1 crash
            > 2 request (A, A]
            The contract allows these calls; Spark does not make exactly this sequence today.
            Rule: ...
            Stack:
                  at Log$Reader.open(Log.java:7)
            Replay file: replay-threw.json
            Run it again:
              %s
            Bug report to paste into a tracker: bug-commit-bounds-2.md"""
                .formatted(
                    RerunLines.whole(LOST.counterexample().rerun()),
                    RerunLines.whole(THREW.counterexample().rerun())));
  }
}
