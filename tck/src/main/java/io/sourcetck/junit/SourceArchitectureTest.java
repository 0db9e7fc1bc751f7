package io.sourcetck.junit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sourcetck.internal.code.CodeHints;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * Reads a connector's bytecode for patterns that often lose or repeat data, with no Spark session.
 * Extend it and name the packages. A test that finds hints prints them and is skipped, unless
 * {@link #failsOn} says otherwise.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SourceArchitectureTest {
  private Map<String, CodeHints.Result> results = Map.of();

  /** For subclasses. */
  protected SourceArchitectureTest() {}

  /** The packages that hold the source and its offsets. Those below them are read too. */
  protected abstract List<String> packages();

  /** Whether hints of this rule, such as {@code code-offset-cast}, fail their test. None does. */
  protected boolean failsOn(String ruleId) {
    return false;
  }

  @BeforeAll
  final void readBytecode() {
    results = CodeHints.inPackages(packages());
  }

  /** No offset is cast without a path for {@code SerializedOffset}. */
  @Test
  public final void codeOffsetCast() {
    check("code-offset-cast");
  }

  /** No class is named that Spark 4.1 moved. */
  @Test
  public final void codeMovedClass() {
    check("code-moved-class");
  }

  /** No clock or random number is read while a batch is made. */
  @Test
  public final void codeClockInBatch() {
    check("code-clock-in-batch");
  }

  /** The source changes no static state. */
  @Test
  public final void codeStaticState() {
    check("code-static-state");
  }

  /** No offset has a mutable field. */
  @Test
  public final void codeMutableOffset() {
    check("code-mutable-offset");
  }

  private void check(String ruleId) {
    CodeHints.Result result = requireNonNull(results.get(ruleId));
    assumeTrue(result.examined() > 0, ruleId + " has nothing to examine in " + packages());
    if (result.hints().isEmpty()) {
      return;
    }
    String message = ruleId + "\n  " + String.join("\n  ", result.hints());
    if (failsOn(ruleId)) {
      fail(message);
    }
    // Build tools hide the reason for a skip.
    System.out.println(message);
    abort(message);
  }
}
