package io.sourcetck.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Gate;
import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.Samples;
import io.sourcetck.report.Situations;
import io.sourcetck.report.Status;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class RenderingTest {
  private static final Report HOSTILE = Samples.forgedWith(Samples.HOSTILE);
  private static final Report HARMLESS = Samples.forgedWith("two\nlines!");
  private static final String INVISIBLE = "[\\p{Cc}\\p{Cf}\\p{Cs}&&[^\\n]]";

  static Stream<Named<Function<Report, String>>> markup() {
    return Stream.of(
        Named.of("page", ReportPage::render),
        Named.of("matrix", report -> matrix(report)),
        Named.of(
            "bug report as HTML",
            report -> html(String.join("", new TreeMap<>(BugReport.allOf(report)).values()))),
        Named.of("badge", Badge::render),
        Named.of("Markdown as HTML", report -> html(MarkdownReport.render(report))));
  }

  static Stream<Named<Function<Report, String>>> formats() {
    return Stream.concat(
        markup(),
        Stream.of(
            Named.of("Markdown", MarkdownReport::render),
            Named.of("JSON", report -> ReportJson.write(report).replace("\r\n", "\n")),
            Named.of("summary", TextReport::summary),
            Named.of("assertion", TextReport::refusal)));
  }

  @ParameterizedTest
  @MethodSource("markup")
  void hostileTextAddsNoElement(Function<Report, String> format) {
    assertThat(tags(format.apply(HOSTILE))).isEqualTo(tags(format.apply(HARMLESS)));
    assertThat(format.apply(HOSTILE)).contains("&lt;script&gt;");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void invisibleCharactersAreSpelledOut(Function<Report, String> format) {
    assertThat(format.apply(HOSTILE))
        .doesNotContainPattern(INVISIBLE)
        .containsIgnoringCase("\\u001b[2J");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void longTextIsCapped(Function<Report, String> format) {
    assertThat(format.apply(Samples.filledWith("x".repeat(100_000))))
        .contains("(100000 characters)")
        .doesNotContain("x".repeat(Text.BLOCK));
  }

  @Test
  void hostileTextSurvivesTheJsonAndLeavesTheGateHarmless(@TempDir Path folder) {
    ReportFolder.write(HOSTILE, folder);
    assertThat(ReportFiles.read(folder).rules()).isEqualTo(HOSTILE.rules());
    assertThat(Gate.defaults().check(folder).text())
        .doesNotContainPattern(INVISIBLE)
        .doesNotContain("\n# heading");
  }

  @Test
  void badgeIsWellFormedAndShowsTheVerdict() throws Exception {
    Document svg =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(Badge.render(HOSTILE))));
    assertThat(svg.getElementsByTagName("text").item(1).getTextContent())
        .isEqualTo("nonconformant");
  }

  @Test
  void everyFormatCountsTheSituationsAndNamesTheMissing() {
    Report report =
        Samples.passing()
            .situations(new Situations(9, List.of("compaction+inside-a-task+with-a-restart")))
            .report();

    assertThat(
            List.of(
                ReportPage.render(report),
                MarkdownReport.render(report),
                TextReport.summary(report)))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "brought about 8 of 9 possible situations",
                        "compaction + inside-a-task + with-a-restart"));
  }

  @Test
  void pagePutsTheVerdictFirstAndMarksRowsThatWentWrong() {
    assertThat(ReportPage.render(Samples.failing().report()))
        .containsSubsequence(
            "<strong class=\"verdict\">nonconformant",
            "id=\"finding-batch-after-restart\"",
            "<span class=\"chip lost\">4-9</span> <span class=\"chip row\">10</span>",
            "3 <b>extra</b>",
            "4-9 <b>missing</b>",
            "id=\"finding-outage-is-exact-or-fails\"",
            "Implement Retention in the fixture.",
            "<h3>Core: Offsets</h3>",
            "blocked by <a href=\"#finding-batch-after-restart\">")
        .doesNotContain("http:", "https:", "<script");
  }

  @Test
  void matrixSortsSourcesAndThenVersionsAsNumbers() {
    String page =
        matrix(
            Samples.passing().named("B").report(),
            Samples.failing().named("A").onSpark("3.5.10").report(),
            Samples.passing().named("A").onSpark("3.5.9").report());

    assertThat(page)
        .containsSubsequence("1. A</b><span>Spark 3.5.9<", "2. A</b><span>Spark 3.5.10<", "3. B<")
        .containsPattern(
            "batch-after-restart</code>.*\"passed\".*\"failed\".*#finding-batch-after-restart.*\"passed\"");
  }

  @Test
  void matrixTellsRunsApartThatDifferOnlyInJava() {
    assertThat(matrix(Samples.passing().report(), Samples.passing().onJava("21.0.4").report()))
        .contains("<span>Spark 3.5.10, Java 17.0.16<", "<span>Spark 3.5.10, Java 21.0.4<");
  }

  @Test
  void matrixDoesNotJudgeAReportByARuleThatItsCatalogueLacks() {
    assertThat(matrix(Samples.passing().report(), Samples.passingUnder(2).report()).lines())
        .filteredOn(line -> line.contains("<code>transactions-are-exact</code>"))
        .singleElement()
        .asString()
        .containsSubsequence("data-is=\"not in its catalogue\"", "data-is=\"passed\"")
        .doesNotContain("not applicable", "href");
  }

  @Test
  void lambdaIsShownByTheClassThatHoldsIt() {
    assertThat(ReportPage.render(Samples.passing().of("a.Main$$Lambda$52/0x0008", null).report()))
        .contains("a lambda in a.Main")
        .doesNotContain("$$Lambda");
  }

  @Test
  void pagesExplainTheBasesInTheirText() {
    Report report = Samples.passing().report();

    assertThat(List.of(matrix(report), ReportPage.render(report)))
        .allSatisfy(
            page ->
                assertThat(page)
                    .contains(
                        Files.readString(
                                Path.of(
                                    "src/main/resources/io/sourcetck/report/internal/bases.html"))
                            .strip())
                    .doesNotContain(" title=\""));
  }

  @Test
  void sourcesTextIsNoWorkflowCommand(@TempDir Path folder) {
    Report report = Samples.filledWith("::error::one\n  ::add-mask::two\nsee ##[error]three");
    ReportFolder.write(report, folder);

    assertThat(
            List.of(
                TextReport.summary(report),
                TextReport.refusal(report),
                Gate.defaults().check(folder).text()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("one")
                    .doesNotContain("##[")
                    .doesNotContainPattern("(?m)^\\s*::"));
  }

  private static String matrix(Report... reports) {
    return MatrixPage.render(
        Stream.of(reports).map(report -> new MatrixPage.Entry(report, "a/report.html")).toList());
  }

  @Test
  void markdownHoldsTheFailureAndATableOfRules() {
    assertThat(html(MarkdownReport.render(Samples.failing().report())))
        .containsSubsequence(
            "<h2><code>LogSubject</code> is NONCONFORMANT; 6 of 7 areas tried</h2>",
            "<details open>",
            "<pre>",
            "&gt; 6 read (A, B]",
            "<td><code>batch-after-restart</code></td>\n<td>✕ failed</td>");
  }

  @Test
  void markdownReportsCanBeJoined() {
    String joined =
        MarkdownReport.render(HOSTILE) + MarkdownReport.render(Samples.passing().report());
    assertThat(html(joined)).contains("<h2><code>LogSubject</code> is CONFORMANT; 6 of 7");
  }

  @Test
  void markdownFitsAPullRequestComment() {
    String message = "x".repeat(7000);
    Samples run =
        Samples.passing()
            .rules(all -> all.replaceAll(r -> Samples.result(r.id(), Status.FAILED, 1, message)));
    assertThat(MarkdownReport.render(run.report()))
        .hasSizeLessThan(65_536)
        .contains(message, "Too long to show here");
  }

  private static String html(String markdown) {
    var tables = List.of(TablesExtension.create());
    Parser parser = Parser.builder().extensions(tables).build();
    return HtmlRenderer.builder().extensions(tables).build().render(parser.parse(markdown));
  }

  /** Every tag, with the names of its attributes. */
  private static List<String> tags(String markup) {
    return Pattern.compile("<[^>]*>")
        .matcher(markup)
        .results()
        .map(tag -> tag.group().replaceAll("\"[^\"]*\"", ""))
        .toList();
  }
}
