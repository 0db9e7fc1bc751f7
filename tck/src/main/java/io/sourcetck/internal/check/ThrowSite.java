package io.sourcetck.internal.check;

import static java.util.stream.Collectors.joining;

import io.sourcetck.internal.trace.Failure;
import io.sourcetck.report.internal.Frames;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What was thrown, and from where.
 *
 * @param exception the simple name of the root cause's class
 * @param wording its message, less whatever may name a row, an offset or a store
 * @param innermost the first frames that belong to neither the JDK nor the kit
 * @param own the first frames of the connector itself
 */
public record ThrowSite(
    String exception, String wording, List<String> innermost, List<String> own) {
  private static final Pattern PARTICULAR = Pattern.compile("\\S*[\\d/]\\S*");
  private static final int FRAMES_KEPT = 2;
  private static final int WORDS_KEPT = 5;

  static ThrowSite of(Failure failure) {
    String stack = failure.stack();
    String headline = stack.lines().findFirst().orElse("");
    String type = headline.replaceFirst(":.*", "");
    String wording =
        Stream.of(headline.substring(type.length()).split("\\s+", -1))
            .filter(PARTICULAR.asMatchPredicate().negate())
            .limit(WORDS_KEPT)
            .collect(joining(" "));
    Stream<String> ownInTheJvm =
        Frames.ofTheJvm(stack).stream()
            .filter(frame -> failure.sourceClasses().contains(Frames.classOf(frame)));
    return new ThrowSite(
        type.substring(type.lastIndexOf('.') + 1),
        wording,
        Frames.ofAnyLibrary(stack).stream().limit(FRAMES_KEPT).toList(),
        Stream.concat(Frames.ofThePythonSource(stack).stream(), ownInTheJvm)
            .limit(FRAMES_KEPT)
            .toList());
  }

  /** The frames to name: the connector's, unless none was on the stack. */
  public List<String> frames() {
    return own.isEmpty() ? innermost : own;
  }

  public Optional<String> firstFrame() {
    return frames().stream().findFirst();
  }

  /** The JVM drops the stack and the message of an exception that it has thrown often. */
  boolean isSameAs(ThrowSite other) {
    boolean bare =
        (innermost.isEmpty() && wording.isEmpty())
            || (other.innermost.isEmpty() && other.wording.isEmpty());
    return exception.equals(other.exception)
        && (bare
            || (wording.equals(other.wording)
                && innermost.stream().findFirst().equals(other.innermost.stream().findFirst())));
  }

  /** Whether it came by the same way, so that it is one fault whatever led there. */
  public boolean isThrownLike(ThrowSite other) {
    return isSameAs(other)
        && innermost.equals(other.innermost)
        && firstFrame().equals(other.firstFrame());
  }

  /** Whether Spark, or the kit in its place, threw with no other code on the stack. */
  public boolean isOutsideUserCode() {
    return own.isEmpty() && innermost.stream().allMatch(Frames::isInSparksPackage);
  }
}
