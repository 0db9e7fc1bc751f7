package io.sourcetck.report.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.sourcetck.report.Fault;
import io.sourcetck.report.Report;
import io.sourcetck.report.Status;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The earlier runs of one subject, which say what is known to be wrong with it. */
final class Baseline {
  private final List<BaselineRun> earlier;

  private Baseline(List<BaselineRun> earlier) {
    this.earlier = earlier;
  }

  /**
   * Of the runs with the subject's name, picks those whose versions are nearest to the new one's.
   */
  static Baseline of(BaselineRun now, List<BaselineRun> named) {
    return new Baseline(
        Stream.<Function<BaselineRun, String>>of(
                BaselineRun::versions, BaselineRun::spark, BaselineRun::sparkLine)
            .map(
                key -> named.stream().filter(old -> key.apply(old).equals(key.apply(now))).toList())
            .filter(runs -> !runs.isEmpty())
            .findFirst()
            .orElse(named));
  }

  /**
   * The earlier runs of a subject that nothing has followed. A run on versions that the baseline
   * lacks counts as the upgrade of one that is gone.
   */
  static List<BaselineRun> unfollowed(List<BaselineRun> before, List<BaselineRun> now) {
    List<BaselineRun> gone = new ArrayList<>(unmatched(before, now, BaselineRun::sparkLine));
    before.stream()
        .filter(old -> now.stream().anyMatch(run -> run.sparkLine().equals(old.sparkLine())))
        .collect(groupingBy(BaselineRun::sparkLine, TreeMap::new, toList()))
        .forEach(
            (line, old) ->
                gone.addAll(
                    unmatched(
                        old,
                        now.stream().filter(run -> run.sparkLine().equals(line)).toList(),
                        BaselineRun::versions)));
    return gone;
  }

  private static List<BaselineRun> unmatched(
      List<BaselineRun> before, List<BaselineRun> now, Function<BaselineRun, String> key) {
    Set<String> old = before.stream().map(key).collect(toSet());
    Set<String> current = now.stream().map(key).collect(toSet());
    return current.size() >= old.size()
        ? List.of()
        : before.stream().filter(run -> !current.contains(key.apply(run))).toList();
  }

  /** How the new run asked less of the source than the earlier ones. */
  List<String> weaknesses(BaselineRun now, boolean strictGate) {
    Set<String> weaknesses = new LinkedHashSet<>();
    for (BaselineRun old : earlier) {
      if (Demands.isWeaker(now.profile(), old.profile())) {
        weaknesses.add(
            "the run has the %s profile, and the baseline the %s one"
                .formatted(now.profile(), old.profile()));
      } else if (now.generatedHistories() != null
          && old.generatedHistories() != null
          && now.generatedHistories() < old.generatedHistories()) {
        weaknesses.add(
            "the run generated %s histories, and the baseline %s"
                .formatted(now.generatedHistories(), old.generatedHistories()));
      }
      if (old.strict() && !now.strict() && !strictGate) {
        weaknesses.add("the baseline's run was strict, and neither this run nor the gate is");
      }
    }
    return List.copyOf(weaknesses);
  }

  /** Whether a failure, a waived one or a note was there before. */
  boolean knows(Finding now) {
    return wasAlways(
        now,
        BaselineRun::results,
        old -> old == now.status() || old == Status.FAILED || old == Status.WAIVED);
  }

  /** Losses that a verdict does not show: a new waiver, and a rule that is no longer checked. */
  List<String> losses(Report report) {
    List<String> losses = new ArrayList<>();
    if (!earlier.isEmpty()) {
      report.rules().stream()
          .flatMap(rule -> Finding.of(rule).stream())
          .forEach(now -> lossByWaiver(now).ifPresent(losses::add));
    }
    earlier.stream()
        .flatMap(old -> old.results().keySet().stream())
        .map(Baseline::ruleIn)
        .distinct()
        .filter(id -> isDropped(report, id))
        .forEach(id -> losses.add(id + " is no longer checked"));
    return losses;
  }

  private Optional<String> lossByWaiver(Finding now) {
    if (now.waiver() != null && !wasAlways(now, BaselineRun::waivers, any -> true)) {
      boolean newFault = now.fault() != null && !knows(now);
      String what = newFault ? " is a new fault, and is waived: " : " has a new waiver: ";
      return Optional.of(now.id() + what + now.waiver());
    }
    return now.status() == Status.WAIVED && !knows(now)
        ? Optional.of(now.id() + " fails under its waiver, and did not in the baseline")
        : Optional.empty();
  }

  /** A rule that a broken run or a part missed is not dropped: that run has no verdict at all. */
  private static boolean isDropped(Report report, String id) {
    if (Judgement.isPart(report) || Judgement.isReplay(report)) {
      return false;
    }
    return Wording.info(report, id).isEmpty()
        || report.rules().stream()
            .anyMatch(
                now ->
                    now.id().equals(id)
                        && (now.status() == Status.NOT_APPLICABLE || Wording.isBlocked(now)));
  }

  private <T> boolean wasAlways(
      Finding now, Function<BaselineRun, Map<String, T>> facts, Predicate<T> condition) {
    return !earlier.isEmpty()
        && earlier.stream()
            .allMatch(
                old ->
                    facts.apply(old).entrySet().stream()
                        .anyMatch(
                            fact -> isSame(fact.getKey(), now) && condition.test(fact.getValue())));
  }

  /** Where either side lists no faults, as in a report of release 1.0, the rule is all there is. */
  private static boolean isSame(String oldId, Finding now) {
    Fault fault = now.fault();
    return (fault == null ? FaultIds.covers(oldId, now.id()) : FaultIds.covers(oldId, fault))
        || oldId.equals(now.rule().id())
        || (now.fault() == null && ruleIn(oldId).equals(now.id()));
  }

  private static String ruleIn(String id) {
    int slash = id.indexOf('/');
    return slash < 0 ? id : id.substring(0, slash);
  }
}
