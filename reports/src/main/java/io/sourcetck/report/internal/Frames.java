package io.sourcetck.report.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the frames of a stack's text, innermost first, each as "a.B.method(B.java:1)". */
public final class Frames {
  private static final String SPARK = "org.apache.spark.";
  private static final Pattern JVM_FRAME = Pattern.compile("^\\s+at (?:\\S*/)?(\\S+\\(.*\\)).*");
  private static final Pattern JVM_RUNTIME = Pattern.compile("(java|javax|jdk|sun|scala)\\..*");
  private static final Pattern PYTHON_FRAME =
      Pattern.compile("^  File \"(.*[/\\\\])?([^/\\\\]+)\\.py\", line (\\d+), in (\\S+)");
  private static final Pattern PYTHON_RUNTIME =
      Pattern.compile(
          "[/\\\\](pyspark|py4j|pyarrow|python3[\\d.]*(?![\\d.]*[/\\\\]site-packages))[/\\\\]");
  private static final Pattern INSTALLED =
      Pattern.compile("(?:site|dist)-packages[/\\\\]([^/\\\\\"]+)");

  private Frames() {}

  /** Those above the kit's call, less the JDK's and Scala's. */
  public static List<String> ofTheJvm(String stack) {
    return stack
        .lines()
        .map(JVM_FRAME::matcher)
        .filter(Matcher::matches)
        .map(frame -> frame.group(1))
        .takeWhile(frame -> !frame.startsWith("io.sourcetck.internal.execute."))
        .filter(JVM_RUNTIME.asMatchPredicate().negate())
        .toList();
  }

  /** Those outside Spark's packages, whoever wrote them, or else Spark's. */
  public static List<String> ofAnyLibrary(String stack) {
    List<String> outside =
        Stream.concat(innermostFirst(pythonLines(stack)).stream(), ofTheJvm(stack).stream())
            .filter(frame -> !isInSparksPackage(frame))
            .toList();
    return outside.isEmpty() ? ofTheJvm(stack) : outside;
  }

  /** Those of a traceback that lie in the package which Spark called, or in no installed one. */
  public static List<String> ofThePythonSource(String stack) {
    List<Matcher> all = pythonLines(stack);
    List<String> called =
        pythonLines(stack.substring(Math.max(0, stack.lastIndexOf("Traceback (most")))).stream()
            .limit(1)
            .map(Frames::packageOf)
            .toList();
    return innermostFirst(
        all.stream()
            .filter(frame -> packageOf(frame).isEmpty() || called.contains(packageOf(frame)))
            .toList());
  }

  public static boolean isInSparksPackage(String frame) {
    return frame.startsWith(SPARK);
  }

  public static String classOf(String frame) {
    return frame.replaceFirst("\\.[^.]*\\(.*", "");
  }

  /** The class and the method as their author wrote them, without what a compiler adds. */
  public static String plainName(String frame) {
    String type = classOf(frame);
    String method = frame.substring(type.length() + 1).replaceFirst("\\(.*", "");
    return (type.replaceAll("\\$\\$(anon|Lambda).*|\\$\\d+|\\$$", "").replaceFirst(".*[.$]", "")
            + "."
            + method
                .replaceFirst(".*\\$\\$(?=.)", "")
                .replaceFirst("^(lambda\\$|\\$anonfun|\\$)*", "")
                .replaceFirst("\\$.*", ""))
        .replaceAll("[^\\w.]", "");
  }

  private static String packageOf(Matcher frame) {
    Matcher installed = INSTALLED.matcher(frame.group());
    return installed.find() ? installed.group(1) : "";
  }

  private static List<Matcher> pythonLines(String stack) {
    return stack
        .lines()
        .map(PYTHON_FRAME::matcher)
        .filter(Matcher::matches)
        .filter(frame -> !PYTHON_RUNTIME.matcher(String.valueOf(frame.group(1))).find())
        .toList();
  }

  private static List<String> innermostFirst(List<Matcher> traceback) {
    List<String> frames = new ArrayList<>();
    for (Matcher frame : traceback) {
      frames.add(
          0, "%1$s.%2$s(%1$s.py:%3$s)".formatted(frame.group(2), frame.group(4), frame.group(3)));
    }
    return frames;
  }
}
