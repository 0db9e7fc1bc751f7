package io.sourcetck.internal.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of Spark that the kit can run on, and the Scala line that it is built for. */
record SparkVersion(String text, String scalaLine) {
  private static final Pattern RELEASE = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.\\d[\\w.+-]*");

  static SparkVersion parse(String text) {
    Matcher release = RELEASE.matcher(text);
    if (!release.matches()) {
      throw new CommandException("'" + text + "' is not a Spark version such as 3.5.10 or 4.3.0.");
    }
    int major = Integer.parseInt(release.group(1));
    int minor = Integer.parseInt(release.group(2));
    if (major == 3 && minor == 5) {
      return new SparkVersion(text, "2.12");
    }
    if (major == 4) {
      return new SparkVersion(text, "2.13");
    }
    throw new CommandException("Spark " + text + " is not supported: use Spark 3.5 or 4.");
  }
}
