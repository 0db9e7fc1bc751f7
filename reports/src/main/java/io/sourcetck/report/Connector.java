package io.sourcetck.report;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The code that Spark loaded for the subject's stream, and what it was given.
 *
 * @param className the connector's entry class, or a Python data source's name
 * @param jar the name of the jar or the Python distribution that holds it; null for loose classes
 * @param version that jar's version; null where it states none
 * @param options the options of the run's first stream, with secrets redacted
 */
public record Connector(
    String className, @Nullable String jar, @Nullable String version, Map<String, String> options) {

  /** Copies and sorts the options. */
  public Connector {
    requireNonNull(className, "className is missing");
    requireNonNull(options, "options is missing");
    options.forEach((key, value) -> requireNonNull(value, "an option's value is missing"));
    options = Collections.unmodifiableMap(new TreeMap<>(options));
  }
}
