package io.sourcetck.internal.compose;

import io.sourcetck.internal.plan.Mode;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Three values that come about in one round. Where one of them says whether there is a restart, the
 * other two are a pair.
 *
 * @param values in the order of their dimensions
 */
public record Situation(List<Choice> values) {
  /** Every pair that the menu allows, with and without a restart, or else every triple. */
  public static List<Situation> possibleWith(Menu menu, boolean triples) {
    return among(menu.all().toList()).stream()
        .filter(situation -> triples || situation.values.get(0).dimension == Dimension.RESTART)
        .filter(situation -> Mix.OPEN.with(situation.values).flatMap(menu::completed).isPresent())
        .toList();
  }

  /** The names of the situations that the trace shows. It is never asked what was planned. */
  public static Set<String> shownBy(Trace trace, Menu menu) {
    Set<String> names = new HashSet<>();
    for (Round round : Round.allIn(trace)) {
      List<Choice> throughout =
          menu.all()
              .filter(value -> value.dimension != Dimension.EVENT)
              .filter(value -> value.shownBy.test(round, trace.event(round.from())))
              .toList();
      // An event goes with its own moment alone.
      Set<List<Choice>> events = new HashSet<>(Set.of(List.of()));
      for (Choice event : menu.valuesOf(Dimension.EVENT)) {
        round
            .placesOf(each -> event.shownBy.test(round, each))
            .mapToObj(at -> Timing.at(round, at))
            .flatMap(Optional::stream)
            .forEach(timing -> events.add(List.of(event, menu.named(timing.id()))));
      }
      events.stream()
          .flatMap(
              event -> among(Stream.concat(throughout.stream(), event.stream()).toList()).stream())
          .forEach(situation -> names.add(situation.name()));
    }
    return names;
  }

  /** Every three of these values that are of three dimensions. */
  static List<Situation> among(List<Choice> given) {
    List<Choice> sorted =
        given.stream().sorted(Comparator.comparing(value -> value.dimension)).toList();
    List<Situation> all = new ArrayList<>();
    for (int first = 0; first < sorted.size(); first++) {
      for (int second = first + 1; second < sorted.size(); second++) {
        for (int third = second + 1; third < sorted.size(); third++) {
          Dimension middle = sorted.get(second).dimension;
          if (sorted.get(first).dimension != middle && sorted.get(third).dimension != middle) {
            all.add(
                new Situation(List.of(sorted.get(first), sorted.get(second), sorted.get(third))));
          }
        }
      }
    }
    return all;
  }

  public boolean fitsTheStandIn(Menu menu) {
    return !has(Menu.REAL_QUERY)
        && values.stream()
            .noneMatch(value -> value.waysFor(Mode.STAND_IN, menu.capabilities).isEmpty());
  }

  public boolean has(String id) {
    return values.stream().anyMatch(value -> value.id.equals(id));
  }

  /** Such as {@code compaction+inside-a-task+with-a-restart}. */
  public String name() {
    return values.get(2).id + "+" + values.get(1).id + "+" + values.get(0).id;
  }
}
