package io.sourcetck.junit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.internal.code.sample.Samples;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class SourceArchitectureTestTest {

  @Test
  void eachTestShowsItsOwnHintsAndIsSkipped() {
    SourceArchitectureTest test = failingOn("");
    Map.<String, ThrowingCallable>of(
            "code-offset-cast", test::codeOffsetCast,
            "code-moved-class", test::codeMovedClass,
            "code-clock-in-batch", test::codeClockInBatch,
            "code-static-state", test::codeStaticState,
            "code-mutable-offset", test::codeMutableOffset)
        .forEach(
            (ruleId, method) ->
                assertThatThrownBy(method)
                    .isInstanceOf(TestAbortedException.class)
                    .hasMessageStartingWith(ruleId + "\n  Samples.java:"));
  }

  @Test
  void onlyTheRulesAskedForFail() {
    SourceArchitectureTest test = failingOn("code-offset-cast");
    assertThatThrownBy(test::codeOffsetCast)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("casts an offset to Position");
    assertThatThrownBy(test::codeStaticState).isInstanceOf(TestAbortedException.class);
  }

  private static SourceArchitectureTest failingOn(String fatalRule) {
    SourceArchitectureTest test =
        new SourceArchitectureTest() {
          @Override
          protected List<String> packages() {
            return List.of(Samples.class.getPackageName());
          }

          @Override
          protected boolean failsOn(String ruleId) {
            return ruleId.equals(fatalRule);
          }
        };
    test.readBytecode();
    return test;
  }
}
