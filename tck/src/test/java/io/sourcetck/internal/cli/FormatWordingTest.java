package io.sourcetck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.internal.ability.Features;
import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.FormatWording;
import io.sourcetck.report.internal.RuleInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FormatWordingTest {
  @Test
  void adviceNamesFlagsThatExistAndNoCode() {
    List<String> advice =
        Stream.concat(
                Catalogue.latest().rules().stream().map(RuleInfo::unlock),
                Features.ALL.stream().flatMap(feature -> feature.whyUnwitnessed().stream()))
            // Every ready-made store can be fed, and none has Resharding.
            .filter(text -> !text.matches(".*(can append records|fixture's Resharding).*"))
            .map(FormatWording::of)
            .toList();

    assertThat(advice)
        .noneMatch(Pattern.compile("Settings|fixture|with[A-Z]|SourceApi").asPredicate());
    assertThat(
            Pattern.compile("--[a-z-]+")
                .matcher(String.join(" ", advice))
                .results()
                .map(MatchResult::group))
        .contains("--limit-option", "--api")
        .isSubsetOf(VerifyFlags.parser().getCommandSpec().optionsMap().keySet());
  }

  @Test
  void aFaultGetsNoScenarioInJava() {
    Report report = ReportFiles.read(Path.of("src/test/resources/release-1.1/Orders"));

    assertThat(FormatWording.of(report.result("batch-after-restart")).faults())
        .singleElement()
        .satisfies(fault -> assertThat(fault.scenario()).isNull());
  }
}
