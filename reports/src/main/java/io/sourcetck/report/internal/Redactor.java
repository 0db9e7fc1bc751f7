package io.sourcetck.report.internal;

import io.sourcetck.report.Connector;
import io.sourcetck.report.Report;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps secrets out of reports and logs. Redacting twice changes nothing more. */
public final class Redactor {
  static final String MASK = SecretShapes.MASK;

  /** Stack frames and the classes of exceptions are code, whatever value they happen to spell. */
  private static final Pattern CODE =
      Pattern.compile(
          "(?m)^\\s++at [\\w.$/<>@-]++\\([\\w .$:-]*+\\)"
              + "|(?<![\\w.])(?:[a-z]\\w*+\\.)++[A-Z][\\w$]*+(?<=Exception|Error)");

  private final BiPredicate<String, String> hides;
  private final HiddenValues hidden;

  /** The values of the options that are named like a credential. */
  private final List<String> credentials;

  /** The kit's own names, which no hidden value may bite into. */
  private final List<String> names;

  private Redactor(
      BiPredicate<String, String> hides,
      HiddenValues hidden,
      List<String> credentials,
      List<String> names) {
    this.hides = hides;
    this.hidden = hidden;
    this.credentials = credentials;
    this.names = names;
  }

  /**
   * For a run. It hides the value of every option that is neither plainly harmless nor vouched for.
   *
   * @param options every option and Spark setting that the kit saw; a key may come several times
   * @param marked Spark's pattern, which marks an option as secret by its key or by its value
   * @param shown the keys that are vouched for, which counts for nothing if one names a credential
   */
  public static Redactor ofRun(
      Collection<Map.Entry<String, String>> options, Pattern marked, Predicate<String> shown) {
    return learning(
        options,
        (key, value) ->
            !shown.test(key)
                && (marked.matcher(key).find()
                    || marked.matcher(value).find()
                    || !HarmlessOptions.include(key, value)));
  }

  /**
   * For a report whose run has chosen what to show. An older release showed more, so what is known
   * by its name or its form still goes.
   */
  static Redactor ofStored(Report report) {
    Connector connector = report.subject().connector();
    List<Map.Entry<String, String>> options =
        new ArrayList<>(report.subject().options().entrySet());
    if (connector != null) {
      options.addAll(connector.options().entrySet());
    }
    return learning(options, (key, value) -> false);
  }

  private static Redactor learning(
      Collection<Map.Entry<String, String>> options, BiPredicate<String, String> doubtful) {
    BiPredicate<String, String> hides =
        (key, value) ->
            !HarmlessOptions.isSwitch(value)
                && (SecretNames.isOfACredential(key) || doubtful.test(key, value));
    HiddenValues hidden = new HiddenValues();
    for (Map.Entry<String, String> option : options) {
      if (hides.test(option.getKey(), option.getValue())) {
        hidden.addWithParts(option.getValue(), SecretNames.isOfACredential(option.getKey()));
      }
      for (Decoding value : Decoding.of(option.getValue())) {
        SecretShapes.in(value.text()).forEach(secret -> hidden.add(secret.in(value.text())));
      }
    }
    List<String> credentials =
        options.stream()
            .filter(option -> SecretNames.isOfACredential(option.getKey()))
            .map(Map.Entry::getValue)
            .filter(value -> !HarmlessOptions.isSwitch(value) && !value.equals(MASK))
            .toList();
    return new Redactor(
        hides, hidden, credentials, Catalogue.latest().rules().stream().map(RuleInfo::id).toList());
  }

  /** A report of any origin, with what can be known of its secrets removed, and capped. */
  public static Report publishable(Report report) {
    return ofStored(report).report(report);
  }

  /** Removes hidden values, credentials in URLs, and pairs such as {@code password=...}. */
  public String text(String text) {
    List<Decoding> decodings = Decoding.of(text);
    List<Span> values =
        decodings.stream().flatMap(each -> hidden.in(each.text()).map(each::original)).toList();
    BitSet kept = new BitSet();
    if (!values.isEmpty()) {
      Stream.concat(
              Span.matching(CODE, text), names.stream().flatMap(name -> Span.holding(name, text)))
          .forEach(span -> kept.set(span.start(), span.end()));
    }
    return SecretShapes.mask(
        text,
        Stream.concat(
            values.stream().filter(span -> kept.nextClearBit(span.start()) < span.end()),
            decodings.stream().flatMap(SecretShapes::in)));
  }

  /**
   * Whether a program holds a secret's shape, or a credential as a whole string. Other hidden
   * values do not count, since any word of a program may happen to be one.
   */
  boolean findsASecretIn(String program) {
    String withoutLookUps = program.replaceAll("given\\(\"\\w+\"\\)", "null");
    return !SecretShapes.mask(withoutLookUps).equals(withoutLookUps)
        || credentials.stream()
            .anyMatch(
                value ->
                    program.contains('"' + value + '"') || program.contains("'" + value + "'"));
  }

  /** The options, sorted, with each hidden value masked. */
  public Map<String, String> options(Map<String, String> options) {
    Map<String, String> redacted = new TreeMap<>();
    options.forEach((key, value) -> redacted.put(key, hides.test(key, value) ? MASK : text(value)));
    return redacted;
  }

  /** Redacts every text and only then caps it, since half a secret would not be recognised. */
  public Report report(Report report) {
    return report(report, UnaryOperator.identity());
  }

  /** Also passes each text of the source or the fixture through a filter, before it is capped. */
  public Report report(Report report, UnaryOperator<String> filter) {
    Stream<String> ofFaults =
        report.rules().stream()
            .flatMap(rule -> rule.faults().stream())
            .flatMap(
                fault ->
                    Stream.concat(
                        Stream.of(fault.id()),
                        Stream.ofNullable(fault.counterexample().replayFile())))
            .filter(name -> !name.isEmpty());
    List<String> all = Stream.concat(names.stream(), ofFaults).toList();
    return CappedCopy.of(report, new Redactor(hides, hidden, credentials, all), filter);
  }
}
