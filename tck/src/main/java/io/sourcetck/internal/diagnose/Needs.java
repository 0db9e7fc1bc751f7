package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.feature.Basics;
import io.sourcetck.internal.feature.Feature;
import java.util.List;
import java.util.OptionalInt;

/**
 * The features that an anomaly needs: it went when any one of them was taken away.
 *
 * @param all in the order of {@link Features#ALL}, with any thresholds last
 * @param hitsFewRows whether most rows beyond its threshold still arrive as they should
 * @param unproven the needs without which the source threw something else, so that no history has
 *     passed without them
 */
public record Needs(List<Feature> all, boolean hitsFewRows, List<Feature> unproven) {
  static final Needs NOTHING = new Needs(List.of());

  public Needs {
    all = List.copyOf(all);
    unproven = List.copyOf(unproven);
  }

  Needs(List<Feature> all) {
    this(all, false, List.of());
  }

  /** The size from which on it shows, if it needs one. */
  OptionalInt leastSize() {
    return all.stream().filter(Needs::isLowerBound).mapToInt(Feature::size).findFirst();
  }

  /** The fault's trigger: its needs, less those that come with another of them. */
  public List<Feature> trigger() {
    return all.stream()
        .filter(need -> all.stream().noneMatch(other -> other.brings(need)))
        .toList();
  }

  /** Whether taking the other's trigger away takes away something that is needed here. */
  boolean include(Needs other) {
    return other.trigger().stream().allMatch(this::include);
  }

  /**
   * The same, but for the details. Where a fault lies in code that one feature alone runs, those
   * only say through which read it was seen.
   */
  boolean includeTheGistOf(Needs other) {
    boolean central =
        other.trigger().stream().anyMatch(need -> need.role() == Feature.Role.CENTRAL);
    return other.trigger().stream()
        .filter(
            need ->
                !central
                    || (need.role() != Feature.Role.DETAIL && !need.equals(Basics.LATER_BATCH)))
        .allMatch(this::include);
  }

  /** Shrinking may stop at different sizes for one threshold, so any stands for any other. */
  boolean include(Feature feature) {
    return all.stream()
        .anyMatch(need -> need.equals(feature) || (isLowerBound(need) && isLowerBound(feature)));
  }

  /** Anything larger brings a threshold about too, unless it is a lone record. */
  private static boolean isLowerBound(Feature feature) {
    return feature.size() > 1;
  }

  List<Feature> thresholds() {
    return all.stream().filter(need -> need.size() > 0).toList();
  }

  /** Whether it takes more than every stream meets. */
  boolean areParticular() {
    return all.stream().anyMatch(need -> need.role() != Feature.Role.ORDINARY);
  }
}
