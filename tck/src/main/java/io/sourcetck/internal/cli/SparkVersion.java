package io.sourcetck.internal.cli;

import io.sourcetck.internal.config.SparkSupport;
import java.util.Optional;
import java.util.regex.Pattern;

/** A release of Spark that the kit can run on, and the Scala line that it is built for. */
record SparkVersion(String text, String scalaLine) {
  private static final Pattern RELEASE = Pattern.compile("\\d{1,3}\\.\\d{1,3}\\.\\d[\\w.+-]*");

  static SparkVersion parse(String text) {
    if (!RELEASE.matcher(text).matches()) {
      throw new CommandException("'" + text + "' is not a Spark version such as 3.5.10 or 4.3.0.");
    }
    Optional<String> refusal = SparkSupport.refusal(text, Runtime.version().feature());
    if (refusal.isPresent()) {
      throw new CommandException(refusal.get());
    }
    return new SparkVersion(text, text.startsWith("3.") ? "2.12" : "2.13");
  }
}
