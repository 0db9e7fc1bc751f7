package io.sourcetck.internal.compose;

import static io.sourcetck.internal.plan.Steps.append;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Mode;
import io.sourcetck.internal.trace.Event.Appended;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All the values that one subject offers the planner, and which of them go together. */
public final class Menu {
  /** Values that others may name in {@link Choice#never}. */
  public static final String REAL_QUERY = "real-query";

  public static final String NO_RESTART = "without-a-restart";

  public static final String FIRST_BATCH = "first-batch";
  static final String LATER_BATCH = "later-batch";
  static final String RESTART = "with-a-restart";
  private static final Map<String, Timing> TIMINGS =
      Stream.of(Timing.values()).collect(toMap(Timing::id, timing -> timing));

  final Set<Capability> capabilities;
  private final Map<Dimension, List<Choice>> values;
  private final Map<Mode, Set<Choice>> unplayable = new EnumMap<>(Mode.class);

  /** Takes the values that the features bring, and keeps those that such a subject can play. */
  public Menu(List<Choice> offered, Set<Capability> capabilities) {
    this.capabilities = Set.copyOf(capabilities);
    this.values =
        Stream.of(
                plainValues().stream(),
                Stream.of(Timing.values()).map(Timing::choice),
                offered.stream(),
                offered.stream().flatMap(value -> value.inThePast().stream()))
            .flatMap(some -> some)
            .filter(
                value ->
                    Stream.of(Mode.values())
                        .anyMatch(mode -> !value.waysFor(mode, capabilities).isEmpty()))
            .collect(groupingBy(value -> value.dimension, TreeMap::new, toList()));
    for (Mode mode : Mode.values()) {
      unplayable.put(
          mode,
          all().filter(value -> value.waysFor(mode, capabilities).isEmpty()).collect(toSet()));
    }
  }

  /** The plainest value of each dimension comes first. */
  private static List<Choice> plainValues() {
    Predicate<Round> restarts = Round::restarts;
    Predicate<Round> isFirst = round -> round.before().batchesWithRows() == 0;
    return List.of(
        Choice.of(Dimension.RESTART, NO_RESTART, restarts.negate()),
        Choice.of(Dimension.RESTART, RESTART, restarts),
        Choice.of(Dimension.PLACE, FIRST_BATCH, isFirst),
        Choice.of(Dimension.PLACE, LATER_BATCH, isFirst.negate()),
        Choice.of(
            Dimension.MODE, "stand-in", round -> round.whole().history().mode() == Mode.STAND_IN),
        Choice.event("append", (any, event) -> event instanceof Appended).by(append(2)));
  }

  static Timing timingOf(Choice value) {
    return requireNonNull(TIMINGS.get(value.id));
  }

  Stream<Choice> all() {
    return values.values().stream().flatMap(List::stream);
  }

  List<Choice> valuesOf(Dimension dimension) {
    return values.getOrDefault(dimension, List.of());
  }

  Choice named(String id) {
    return all().filter(value -> value.id.equals(id)).findFirst().orElseThrow();
  }

  /** The plainest round that has these values, if there is one. */
  Optional<Mix> completed(Mix mix) {
    if (!Fit.allows(mix)
        || (mix.isChosen(Dimension.MODE)
            && !Collections.disjoint(requireNonNull(unplayable.get(mix.mode())), mix.values()))) {
      return Optional.empty();
    }
    Optional<Dimension> open = mix.firstOpen();
    if (open.isEmpty()) {
      return Optional.of(mix);
    }
    for (Optional<Choice> value : optionsOf(open.get())) {
      Optional<Mix> whole = completed(mix.with(open.get(), value));
      if (whole.isPresent()) {
        return whole;
      }
    }
    return Optional.empty();
  }

  private List<Optional<Choice>> optionsOf(Dimension dimension) {
    List<Optional<Choice>> options = new ArrayList<>();
    if (!dimension.required
        && valuesOf(dimension).stream()
            .noneMatch(value -> value.isUnavoidable.test(capabilities))) {
      options.add(Optional.empty());
    }
    valuesOf(dimension).forEach(value -> options.add(Optional.of(value)));
    return options;
  }
}
