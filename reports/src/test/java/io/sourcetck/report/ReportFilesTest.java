package io.sourcetck.report;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.ReportFolder;
import io.sourcetck.report.internal.ReportJson;
import io.sourcetck.report.internal.ReportPage;
import io.sourcetck.report.internal.RuleInfo;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportFilesTest {
  /** Written by the first release. Never regenerate it: every later kit must read it as it is. */
  private static final Path STORED = Path.of("src/test/resources/format-1/report.json");

  /** Written by release 1.1, and likewise never regenerated. */
  private static final Path STORED_2 = Path.of("src/test/resources/format-2/report.json");

  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @Test
  void writesFourFilesOverEarlierOnesAndReadsTheReportBack() throws IOException {
    Path directory = folder.resolve("new folder");
    ReportFolder.write(Samples.passing().report(), directory);
    ReportFolder.write(Samples.failing().report(), directory);

    assertThat(ReportFiles.read(directory)).isEqualTo(Samples.failing().report());
    try (Stream<Path> files = Files.list(directory)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder("report.json", "report.html", "report.md", "badge.svg");
    }
  }

  @Test
  void folderThatCannotBeMadeIsNamed() throws IOException {
    Path file = Files.createFile(folder.resolve("a file"));
    assertThatThrownBy(() -> ReportFolder.write(Samples.passing().report(), file))
        .hasMessageContainingAll("Cannot write", "a file");
  }

  @Test
  void storedVersionOneReportKeepsItsMeaning(@TempDir Path copy) {
    Report report = ReportFiles.read(STORED);
    assertThat(report.verdict()).isEqualTo(Verdict.NONCONFORMANT);
    assertThat(report.result(Samples.RESTARTS).counterexample().missingIds())
        .isEqualTo(Samples.ids(4, 9));
    assertThat(report.rules().stream().map(RuleResult::id))
        .isEqualTo(Catalogue.version(1).rules().stream().map(RuleInfo::id).toList());
    ReportFolder.write(report, copy);
    assertThat(Gate.defaults().withBaseline(STORED).check(copy).exitCode()).isZero();
  }

  @Test
  void storedVersionOneReportOpensWholeAndGainsCoverage() {
    Report report = ReportFiles.read(STORED);
    assertThat(report).isEqualTo(Samples.failing().report());
    assertThat(report.coverage().untried())
        .extracting(Coverage.Area::name)
        .containsExactly("retention");
    assertThat(Gate.defaults().check(STORED).reasons())
        .containsExactly(
            "LogSubject: batch-after-restart failed: (A, B] gave other rows after a crash.");
    assertThat(ReportPage.render(report)).contains("3 <b>extra</b>", "4-9 <b>missing</b>");
  }

  @Test
  void storedVersionTwoReportKeepsItsMeaning(@TempDir Path copy) {
    Report report = ReportFiles.read(STORED_2);
    assertThat(report.verdict()).isEqualTo(Verdict.NONCONFORMANT);
    assertThat(report.result(SampleFaults.COMMITS).faults())
        .containsExactly(SampleFaults.LOST, SampleFaults.waived(SampleFaults.THREW));
    assertThat(report.coverage().tried()).hasSize(5);
    assertThat(Gate.defaults().check(STORED_2).reasons()).hasSize(2);
    ReportFolder.write(report, copy);
    assertThat(Gate.defaults().withBaseline(STORED_2).check(copy).exitCode()).isZero();
  }

  @Test
  void faultsAreReadBackAndCoverageIsWrittenForOtherTools() throws IOException {
    Report report = SampleFaults.several().report();
    String json = ReportJson.write(report);
    assertThat(read(json)).isEqualTo(report);
    JsonNode coverage = JSON.readTree(json).get("coverage");
    assertThat(coverage.get("areasTried").asInt()).isEqualTo(5);
    assertThat(coverage.at("/areas/2/unchecked/0/text").asText())
        .isEqualTo(SampleFaults.NEVER_SPLIT);
    assertThat(read(json.replace("\"tried\" : false", "\"tried\" : true")).coverage())
        .isEqualTo(report.coverage());
  }

  @Test
  void lineEndsByteOrderMarksAndUnknownFieldsChangeNothing() throws IOException {
    String json = Files.readString(STORED);
    Report clean = ReportFiles.read(STORED);
    assertThat(read("\ufeff" + json.replace("\n", "\r\n"))).isEqualTo(clean);
    assertThat(read(json.replaceFirst("\\{", "{\"later\": [1],"))).isEqualTo(clean);
    assertThat(ReportFiles.read(Files.writeString(folder.resolve("wide.json"), json, UTF_16)))
        .isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "formatVersion" : 1    | "formatVersion" : 4, "seed2" : []  | format version 4 is newer
          "formatVersion" : 1    | "formatVersion" : 0                | no format version 0
          "formatVersion" : 1    | "other" : 1                        | no formatVersion
          "catalogueVersion" : 1 | "catalogueVersion" : 99            | catalogue version 99 is newer
          "catalogueVersion" : 1 | "other" : 1                        | /catalogueVersion
          "status" : "FAILED"    | "status" : "FINE"                  | /rules/11/status
          "status" : "FAILED"    | "status" : 0                       | /rules/11/status
          "status" : "FAILED"    | "other" : 0                        | /rules/11: status is missing
          "status" : "FAILED"    | "status":"FAILED","status":"PASSED" | Duplicate field 'status'
          "observations" : 31    | "observations" : 0.5               | /rules/11/observations
          "strict" : false       | "other" : false                    | /strict
          "rules" : [            | "rules" : [ null,                  | not a valid report
          "rules" : [            | "other" : [                        | rules is missing
          """)
  void damageIsNamed(String intact, String damaged, String cause) throws IOException {
    String json = Files.readString(STORED);
    assertThat(json).contains(intact);
    refuses(json.replace(intact, damaged), cause);
  }

  @Test
  void fileCutAnywhereIsRefused() throws IOException {
    String json = Files.readString(STORED).strip();
    for (int length = 0; length < json.length(); length += 53) {
      refuses(json.substring(0, length), "truncated");
    }
    refuses(json.substring(0, json.length() - 1), "truncated");
    refuses(json + json, "Trailing token");
    refuses("null", "no formatVersion");
    refuses("<html>", "not valid JSON");
  }

  @Test
  void deepNestingIsRefused() {
    refuses("{\"formatVersion\":1,\"x\":" + "[".repeat(100_000), "16 levels of nesting");
  }

  @Test
  void hugeFileIsRefusedUnread() throws IOException {
    Path file = folder.resolve("report.json");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength((32 << 20) + 1);
    }
    assertThatThrownBy(() -> ReportFiles.read(file)).hasMessageContaining("limit of 32 MiB");
  }

  @Test
  void largestReportThatTheKitWritesIsWithinTheLimit() throws IOException {
    String text = "\0".repeat(9000);
    List<Long> ids = Samples.ids(Integer.MAX_VALUE - 1100, Integer.MAX_VALUE);
    Moment moment =
        new Moment(1, Moment.Kind.BATCH, text.substring(0, 500), ids, 0, false, List.of());
    List<Moment> timeline = Collections.nCopies(130, moment);
    Counterexample example =
        new Counterexample(1, 1, timeline, ids, ids, true, text, List.of(), text, null, text);
    Samples run =
        Samples.passing().rules(all -> all.replaceAll(r -> Samples.failure(r.id(), text, example)));

    Fault[] faults = new Fault[50];
    Arrays.setAll(
        faults,
        i ->
            new Fault(
                "commit-bounds/" + i,
                text,
                List.of(text),
                text,
                text,
                text,
                null,
                example,
                null,
                null));

    Report read = read(ReportJson.write(run.with(SampleFaults.broken(faults)).report()));
    assertThat(read.verdict()).isEqualTo(Verdict.NONCONFORMANT);
    assertThat(read.result(SampleFaults.COMMITS).faults()).hasSize(faults.length);
  }

  @Test
  void schemaDescribesEveryFieldThatIsWritten() throws IOException {
    JsonSchema schema = closedSchema(3);
    for (Report report : List.of(SampleFaults.several().report(), Samples.filledWith("text"))) {
      assertThat(schema.validate(JSON.readTree(ReportJson.write(report)))).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void storedReportFitsTheSchemaOfItsFormat(int format) throws IOException {
    JsonSchema schema = closedSchema(format);
    String stored = Files.readString(format == 1 ? STORED : STORED_2);
    assertThat(schema.validate(JSON.readTree(stored))).isEmpty();
    assertThat(schema.validate(JSON.readTree(stored.replace("PASSED", "FINE")))).isNotEmpty();
    assertThat(schema.validate(JSON.readTree(stored.replace("moreIds", "more")))).isNotEmpty();
  }

  /** A published schema allows further fields. Closing it here finds any that it forgot. */
  private static JsonSchema closedSchema(int format) throws IOException {
    JsonNode published =
        JSON.readTree(Report.class.getResource("report-" + format + ".schema.json"));
    published.findParents("required").forEach(ReportFilesTest::close);
    published.get("$defs").forEach(ReportFilesTest::close);
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012).getSchema(published);
  }

  private static void close(JsonNode objectSchema) {
    ((ObjectNode) objectSchema).put("additionalProperties", false);
  }

  private Report read(String json) throws IOException {
    return ReportFiles.read(Files.writeString(folder.resolve("edited.json"), json));
  }

  private void refuses(String json, String cause) {
    assertThatThrownBy(() -> read(json))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll("edited.json", cause);
  }
}
