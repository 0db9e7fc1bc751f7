package io.sourcetck.internal.diagnose;

import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Append;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Deletes chunks of steps, then simplifies those that are left. That takes a few dozen replays,
 * where jqwik's own shrinking takes hundreds.
 */
public final class Shrinker {
  /** A limit in time would let the machine's speed decide the history, and so the fault's id. */
  private static final int MOST_STEPS_REPLAYED = 1500;

  private static final int OFTEN = 6;

  private final Function<History, Optional<History>> stillFails;
  private final Set<List<Step>> tried = new HashSet<>();
  private History smallest;
  private int stepsReplayed;

  private Shrinker(History failing, Function<History, Optional<History>> stillFails) {
    this.smallest = failing;
    this.stillFails = stillFails;
  }

  /**
   * The smallest failing history found within the budget.
   *
   * @param stillFails plays a candidate and, if it fails in the same way, returns it less the steps
   *     after the failure
   */
  public static History shrink(History failing, Function<History, Optional<History>> stillFails) {
    return shrink(failing, stillFails, 1, candidates -> {});
  }

  /** The same, telling ahead which candidates come next if each of them passes. */
  static History shrink(
      History failing,
      Function<History, Optional<History>> stillFails,
      int width,
      Consumer<List<History>> expect) {
    Map<History, Optional<History>> answers = new HashMap<>();
    List<History> expected = new ArrayList<>();
    return search(
        failing,
        candidate -> {
          if (width > 1 && !expected.contains(candidate)) {
            expected.clear();
            expected.addAll(nextCandidates(failing, answers, width));
            expect.accept(List.copyOf(expected));
          }
          return answers.computeIfAbsent(candidate, stillFails);
        });
  }

  /** The search depends on its answers alone, so it can be rehearsed without playing. */
  private static List<History> nextCandidates(
      History failing, Map<History, Optional<History>> answers, int most) {
    List<History> open = new ArrayList<>();
    search(
        failing,
        candidate -> {
          if (!answers.containsKey(candidate)) {
            open.add(candidate);
          }
          return answers.getOrDefault(candidate, Optional.empty());
        });
    return open.stream().limit(most).toList();
  }

  private static History search(History failing, Function<History, Optional<History>> stillFails) {
    Shrinker shrinker = new Shrinker(failing, stillFails);
    History before;
    do {
      before = shrinker.smallest;
      shrinker.changeRepeatedSteps();
      shrinker.deleteChunks();
      shrinker.mergeAppends();
      shrinker.simplifySteps();
    } while (!before.equals(shrinker.smallest));
    return shrinker.smallest;
  }

  /** A fault that needs a long run would use up the budget one step at a time. */
  private void changeRepeatedSteps() {
    for (Step step : new LinkedHashSet<>(steps())) {
      if (Collections.frequency(steps(), step) >= OFTEN && !(step instanceof Append)) {
        Stream.concat(SimplerSteps.of(step).stream().map(List::of), Stream.of(List.<Step>of()))
            .filter(replacement -> tryCandidate(withEvery(step, replacement)))
            .findFirst()
            .ifPresent(worked -> changeRepeatedSteps());
      }
    }
  }

  private List<Step> withEvery(Step step, List<Step> replacement) {
    return steps().stream()
        .flatMap(each -> each.equals(step) ? replacement.stream() : Stream.of(each))
        .toList();
  }

  /** Keeps a total that matters, where deleting would lose it. */
  private void mergeAppends() {
    for (int from = 0; from < steps().size(); from++) {
      int total = 0;
      for (int to = from; to < steps().size() && to <= from + 2; to++) {
        total += steps().get(to) instanceof Append append ? append.count() : 0;
        boolean between =
            to > from && steps().get(from) instanceof Append && steps().get(to) instanceof Append;
        if (between
            && total <= Append.MOST
            && tryReplacing(from, to + 1, List.of(new Append(total)))) {
          from--;
          break;
        }
      }
    }
  }

  private void deleteChunks() {
    // Powers of two end in pairs and singles, and a pair is often an append with its batch.
    for (int chunk = Math.max(2, Integer.highestOneBit(steps().size() / 2));
        chunk >= 1;
        chunk /= 2) {
      int stride = chunk == 2 && steps().size() <= 12 ? 1 : chunk;
      for (int from = 0; from + chunk <= steps().size(); ) {
        if (!tryReplacing(from, from + chunk, List.of())) {
          from += stride;
        }
      }
    }
  }

  private void simplifySteps() {
    for (int at = 0; at < steps().size(); at++) {
      if (steps().get(at) instanceof Append append) {
        lowerCount(at, append.count());
      } else {
        simplify(at);
      }
    }
  }

  private void simplify(int at) {
    boolean changed = true;
    while (changed && at < steps().size()) {
      changed =
          SimplerSteps.of(steps().get(at)).stream()
              .anyMatch(simpler -> tryReplacing(at, at + 1, List.of(simpler)));
    }
  }

  /** Bisects, trying 1 first, so that a threshold in rows shows exactly. */
  private void lowerCount(int at, int count) {
    int passes = 0;
    int fails = count;
    for (int next = 1; passes + 1 < fails && at < steps().size(); next = (passes + fails) / 2) {
      if (tryReplacing(at, at + 1, List.of(new Append(next)))) {
        fails = next;
      } else {
        passes = next;
      }
    }
  }

  private boolean tryReplacing(int from, int to, List<Step> replacement) {
    List<Step> candidate = new ArrayList<>(steps());
    candidate.subList(from, to).clear();
    candidate.addAll(from, replacement);
    return tryCandidate(candidate);
  }

  private boolean tryCandidate(List<Step> candidate) {
    if (candidate.isEmpty() || stepsReplayed > MOST_STEPS_REPLAYED || !tried.add(candidate)) {
      return false;
    }
    stepsReplayed += candidate.size();
    Optional<History> failing = stillFails.apply(smallest.withSteps(candidate));
    failing.ifPresent(history -> smallest = history);
    return failing.isPresent();
  }

  private List<Step> steps() {
    return smallest.steps();
  }
}
