package io.sourcetck.report;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What was checked.
 *
 * @param name unique among the runs of one module, and the name of the report's folder
 * @param className the subject's class
 * @param optionSet the name of the option set, where the subject has any
 * @param options that set's options, with secrets redacted
 * @param api {@code V1} or {@code V2}; null if the run ended before the source was loaded
 * @param readOnly whether the source could not be fed, which allows PARTIAL at best
 * @param atLeastOnce whether it was checked for at-least-once delivery, which allows PARTIAL at
 *     best; false where a stored report does not say
 * @param module the module of the build that the run belongs to, such as {@code connectors/kafka};
 *     null where that is not known
 * @param connector what Spark loaded; null if the run ended before that, and in a report of release
 *     1.0 or 1.1
 */
public record Subject(
    String name,
    String className,
    @Nullable String optionSet,
    Map<String, String> options,
    @Nullable String api,
    boolean readOnly,
    Boolean atLeastOnce,
    @Nullable String module,
    @Nullable Connector connector) {

  /** Copies and sorts the options. */
  public Subject {
    requireNonNull(name, "name is missing");
    requireNonNull(className, "className is missing");
    requireNonNull(options, "options is missing");
    options.forEach((key, value) -> requireNonNull(value, "an option's value is missing"));
    options = Collections.unmodifiableMap(new TreeMap<>(options));
    atLeastOnce = Boolean.TRUE.equals(atLeastOnce);
  }
}
