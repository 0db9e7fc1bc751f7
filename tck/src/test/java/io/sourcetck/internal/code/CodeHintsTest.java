package io.sourcetck.internal.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.sourcetck.internal.code.sample.Samples;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CodeHintsTest {
  private static final JavaClasses SAMPLES =
      new ClassFileImporter().importPackagesOf(Samples.class);

  @Test
  void aCastOfEitherBoundIsFound() {
    assertHints("code-offset-cast", Samples.CastsBothBounds.class, "cast start", "cast end");
    assertThat(result("code-offset-cast", Samples.CastsBothBounds.class).hints())
        .allMatch(hint -> hint.contains("getBatch casts an offset to Position"));
  }

  @Test
  void aCastInALambdaIsFound() {
    assertHints("code-offset-cast", Samples.CastsInLambda.class, "cast in lambda");
  }

  @Test
  void aTypeTestThatOnlyThrowsIsFound() {
    assertHints("code-offset-cast", Samples.RefusesOtherOffsets.class, "test with no way on");
  }

  @Test
  void aCastWithAPathForSerializedOffsetsIsLeftAlone() {
    assertHints("code-offset-cast", Samples.ParsesOtherOffsets.class);
    assertHints("code-offset-cast", Samples.NamesMovedClasses.class);
  }

  @Test
  void aV2StreamMayCast() {
    assertThat(result("code-offset-cast", Samples.CastsInV2.class))
        .isEqualTo(new CodeHints.Result(0, List.of()));
  }

  @Test
  void movedClassesAreFoundWithTheirEffect() {
    assertHints("code-moved-class", Samples.NamesMovedClasses.class, "old name", "moved class");
    assertThat(result("code-moved-class", Samples.NamesMovedClasses.class).hints())
        .satisfiesExactly(
            first -> assertThat(first).contains("SerializedOffset", "silently false"),
            second -> assertThat(second).contains("LongOffset", "runtime", "fails to link"));
  }

  @Test
  void classesThatStayedAreLeftAlone() {
    assertHints("code-moved-class", Samples.ParsesOtherOffsets.class);
  }

  @Test
  void clocksAndRandomNumbersAreFoundThroughCalls() {
    assertHints("code-clock-in-batch", Samples.ReadsClockAndDice.class, "dice", "clock");
    assertHints("code-clock-in-batch", Samples.PlansAtRandom.class, "salt");
  }

  @Test
  void aStopwatchASeededRandomAndAClockInAPollAreLeftAlone() {
    assertHints("code-clock-in-batch", Samples.TimesItself.class);
  }

  @Test
  void changedStaticsAreFound() {
    assertHints("code-static-state", Samples.KeepsStatics.class, "static counter", "static map");
  }

  @Test
  void constantsAndInstanceStateAreLeftAlone() {
    assertHints("code-static-state", Samples.KeepsConstants.class);
  }

  @Test
  void mutableOffsetFieldsAreFound() {
    assertHints("code-mutable-offset", Samples.Cursor.class, "variable", "changed map");
  }

  @Test
  void anImmutableOffsetIsLeftAlone() {
    assertHints("code-mutable-offset", Samples.Position.class);
  }

  @Test
  void theScalaOfSparksOwnSourcesRaisesNoFalseCastOrOffsetHint() {
    var results = CodeHints.inPackages(List.of(Connector.STREAMING));
    assertThat(results.get("code-mutable-offset").examined()).isPositive();
    assertThat(results.get("code-mutable-offset").hints()).isEmpty();
    assertThat(results.get("code-offset-cast").examined()).isPositive();
    assertThat(results.get("code-offset-cast").hints()).isEmpty();
    assertThat(results.get("code-moved-class").hints())
        .anyMatch(hint -> hint.matches("RateStreamMicroBatchStream.scala:[1-9]\\d*: LongOffset.*"));
  }

  @Test
  void packagesWithoutASourceAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CodeHints.inPackages(List.of("com.example.misspelled")))
        .withMessageContainingAll("No Source or MicroBatchStream", "com.example.misspelled");
    assertThatIllegalArgumentException().isThrownBy(() -> CodeHints.inPackages(List.of()));
    assertThatIllegalArgumentException().isThrownBy(() -> CodeHints.inPackages(List.of("")));
  }

  private static void assertHints(String ruleId, Class<?> sample, String... markers) {
    CodeHints.Result result = result(ruleId, sample);
    assertThat(result.examined()).isPositive();
    assertThat(result.hints())
        .map(hint -> hint.substring(0, hint.indexOf(": ")))
        .isEqualTo(List.of(markers).stream().map(m -> "Samples.java:" + lineOf(m)).toList());
  }

  private static CodeHints.Result result(String ruleId, Class<?> sample) {
    var classes = SAMPLES.stream().filter(c -> c.getName().startsWith(sample.getName())).toList();
    return CodeHints.in(new Connector(classes)).get(ruleId);
  }

  private static int lineOf(String marker) {
    try {
      List<String> lines =
          Files.readAllLines(
              Path.of("src/test/java", Samples.class.getName().replace('.', '/') + ".java"));
      return IntStream.rangeClosed(1, lines.size())
          .filter(line -> lines.get(line - 1).endsWith("// " + marker))
          .findFirst()
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
