package io.sourcetck.internal.code;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a clock or an unseeded random number in the code that makes a batch. */
final class ClockReads {
  /** Further away than this lie logging, metrics and retries, which all read clocks harmlessly. */
  private static final int MAX_FILES = 1;

  private static final Pattern TIMER =
      Pattern.compile("java\\.lang\\.System\\.(currentTimeMillis|nanoTime)\\(\\)");

  private static final Pattern UNREPEATABLE =
      Pattern.compile(
          String.join(
              "|",
              TIMER.pattern(),
              "java\\.time\\.\\w+\\.now\\(.*",
              "java\\.time\\.(Clock|InstantSource)\\.(instant|millis)\\(\\)",
              "java\\.util\\.(Date|Random|SplittableRandom)\\.<init>\\(\\)",
              "java\\.util\\.Calendar\\.getInstance\\(\\)",
              "java\\.util\\.Collections\\.shuffle\\(java\\.util\\.List\\)",
              "java\\.util\\.UUID\\.randomUUID\\(\\)",
              "java\\.util\\.concurrent\\.ThreadLocalRandom\\.current\\(\\)",
              "java\\.security\\.SecureRandom\\.<init>\\(.*",
              "(java\\.lang\\.Math|scala\\.math\\.package\\$)\\.random\\(\\)",
              "scala\\.util\\.Random(\\.<init>\\(\\)|\\$\\.\\w+\\(.*)",
              "org\\.apache\\.spark\\.sql\\.functions\\$?\\."
                  + "(current_date|current_timestamp|now|rand|randn|unix_timestamp|uuid)\\(\\)"));

  private ClockReads() {}

  static CodeHints.Result in(Connector connector) {
    Stream<JavaCodeUnit> entries =
        Stream.concat(
            connector.methods(Connector.SOURCE, "getBatch"),
            connector.methods(Connector.STREAM, "planInputPartitions", "createReaderFactory"));
    Reach reach = new Reach(connector, entries, MAX_FILES);
    return CodeHints.Result.of(
        reach.code().size(),
        reach.code().stream()
            .flatMap(ClockReads::reads)
            .filter(read -> !isMetricOfHelper(read, reach))
            .map(read -> hint(read, reach)));
  }

  private static Stream<JavaAccess<?>> reads(JavaCodeUnit unit) {
    List<JavaAccess<?>> reads =
        unit.getAccessesFromSelf().stream().filter(call -> is(UNREPEATABLE, call)).toList();
    // A method that reads the timer twice is a stopwatch or a timeout.
    boolean stopwatch = reads.stream().filter(call -> is(TIMER, call)).count() > 1;
    return reads.stream().filter(call -> !(stopwatch && is(TIMER, call)));
  }

  private static boolean isMetricOfHelper(JavaAccess<?> read, Reach reach) {
    return read.getName().equals("nanoTime") && reach.routeTo(read.getOrigin()).files() > 0;
  }

  private static boolean is(Pattern pattern, JavaAccess<?> call) {
    return pattern.matcher(call.getTarget().getFullName()).matches();
  }

  private static Hint hint(JavaAccess<?> read, Reach reach) {
    return new Hint(
        read.getSourceCodeLocation(),
        "%s is reachable from %s. If it shapes the rows, a replayed batch will differ."
            .formatted(name(read.getTarget()), Hint.name(reach.routeTo(read.getOrigin()).entry())));
  }

  private static String name(AccessTarget target) {
    String owner = Hint.name(target.getOwner());
    return (target.getName().equals("<init>") ? "new " + owner : owner + "." + target.getName())
        + "()";
  }
}
