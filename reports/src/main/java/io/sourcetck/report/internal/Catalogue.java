package io.sourcetck.report.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A numbered list of rules. A published catalogue never gains or loses a rule. */
public final class Catalogue {
  private static final int NEWEST = 3;
  private static final List<Catalogue> VERSIONS =
      Stream.iterate(
              new Catalogue(1, List.of()),
              earlier -> new Catalogue(earlier.number + 1, earlier.entries))
          .limit(NEWEST)
          .toList();

  private final int number;
  private final List<Entry> entries;
  private final Map<String, Entry> byId;

  /**
   * A rule as its resource stores it.
   *
   * @param alwaysApplies whether the gate refuses NOT_APPLICABLE on a source that can be fed
   * @param needs the capabilities without which it does not apply
   * @param aboutReplays whether it holds a range to fixed rows
   * @param aboutJvmCode whether for a Python source it would judge only Spark's wrapper
   */
  public record Entry(
      boolean alwaysApplies,
      List<String> needs,
      boolean aboutReplays,
      boolean aboutJvmCode,
      RuleInfo rule) {}

  /** Each version's resource holds the rules that it adds. */
  private Catalogue(int number, List<Entry> earlier) {
    this.number = number;
    String name = "/io/sourcetck/report/catalogue-" + number + ".json";
    try (InputStream in = Catalogue.class.getResourceAsStream(name)) {
      this.entries =
          Stream.concat(
                  earlier.stream(), Stream.of(new ObjectMapper().readValue(in, Entry[].class)))
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.byId = entries.stream().collect(toMap(entry -> entry.rule().id(), entry -> entry));
  }

  /** The newest catalogue of this kit. */
  public static Catalogue latest() {
    return VERSIONS.get(VERSIONS.size() - 1);
  }

  /**
   * The catalogue with this number.
   *
   * @throws IllegalArgumentException if this kit does not have it
   */
  public static Catalogue version(int number) {
    if (number < 1 || number > VERSIONS.size()) {
      throw new IllegalArgumentException(
          "Unknown catalogue version " + number + ": the newest in this kit is " + VERSIONS.size());
    }
    return VERSIONS.get(number - 1);
  }

  /** The version, from 1. */
  public int number() {
    return number;
  }

  /** The rules, in the order of a report. */
  public List<RuleInfo> rules() {
    return entries.stream().map(Entry::rule).toList();
  }

  /** The whole row of a rule that this catalogue has. */
  public Entry entry(String id) {
    return requireNonNull(byId.get(id), id);
  }

  /** The rules under each heading, in the order of a report. */
  public Map<String, List<RuleInfo>> byHeading() {
    return rules().stream()
        .sorted(Comparator.comparing(RuleInfo::area))
        .collect(groupingBy(RuleInfo::heading, LinkedHashMap::new, toList()));
  }

  boolean alwaysApplies(String id) {
    return byId.containsKey(id) && byId.get(id).alwaysApplies();
  }

  Optional<RuleInfo> find(String id) {
    return Optional.ofNullable(byId.get(id)).map(Entry::rule);
  }

  /**
   * The rule with this id.
   *
   * @throws IllegalArgumentException if there is none, naming the nearest id
   */
  public RuleInfo rule(String id) {
    return find(id)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Unknown rule '"
                        + id
                        + "'. Did you mean '"
                        + Nearest.of(id, rules().stream().map(RuleInfo::id).toList())
                        + "'?"));
  }
}
