package io.sourcetck.internal.run.assemble;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.code.CodeHints;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.run.explore.RuleEvidence;
import io.sourcetck.internal.run.explore.RunResult;
import io.sourcetck.internal.run.explore.Selection;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Problem;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import io.sourcetck.report.internal.FormatWording;
import io.sourcetck.report.internal.RuleInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides the status of each rule from the result of a run. */
final class RuleResults {
  private final Target target;
  private final RunResult run;
  private final Map<String, CodeHints.Result> hints;
  private final boolean broken;
  private final boolean outOfTime;

  RuleResults(
      Target target,
      RunResult run,
      Map<String, CodeHints.Result> hints,
      @Nullable Problem problem) {
    this.target = target;
    this.run = run;
    this.hints = hints;
    this.outOfTime =
        problem != null
            && problem.party() == Problem.Party.UNFINISHED
            && run.effort().histories() > 0;
    this.broken = problem != null && !outOfTime;
  }

  RuleResult of(RuleInfo info) {
    RuleResult result =
        Rule.withId(info.id())
            .map(rule -> run.faultsUnder(rule).isEmpty() ? unbroken(rule, info) : broken(rule))
            .orElseGet(() -> hint(info));
    return Rerun.isOfAFormat(target) ? FormatWording.of(result) : result;
  }

  private RuleResult broken(Rule rule) {
    List<Fault> faults =
        run.faultsUnder(rule).stream().map(id -> Faults.of(id, run, target)).toList();
    RuleEvidence evidence = run.evidenceFor(rule);
    return broken(
        rule.id(),
        faults,
        evidence.witnesses(),
        evidence.millis(),
        target.waiversUnder(rule.id()).orElse(null));
  }

  /** The result of a rule with these faults. */
  static RuleResult broken(
      String ruleId, List<Fault> faults, long witnesses, long millis, @Nullable String waivers) {
    Optional<Fault> unwaived = faults.stream().filter(fault -> fault.waiver() == null).findFirst();
    Fault first = unwaived.orElse(faults.get(0));
    return new RuleResult(
        ruleId,
        unwaived.isPresent() ? Status.FAILED : Status.WAIVED,
        witnesses + faults.size(),
        millis,
        first.message() + (first.rate() == null ? "" : "\nIt showed in " + first.rate() + "."),
        unwaived.isPresent() ? null : waivers,
        null,
        first.counterexample(),
        faults);
  }

  private RuleResult unbroken(Rule rule, RuleInfo info) {
    RuleEvidence evidence = run.evidenceFor(rule);
    boolean replay = target.config().get(Config.REPLAY).isPresent();
    List<Capability> lacking = rule.lackingIn(run.capabilities());
    if (broken) {
      return notReached(rule);
    } else if (rule.isAboutReplays() && run.capabilities().contains(Capability.AT_LEAST_ONCE)) {
      return result(
          rule,
          Status.NOT_APPLICABLE,
          "The source delivers at least once, and does not promise that a range keeps its rows.");
    } else if (!lacking.isEmpty() && !(replay && evidence.witnesses() > 0)) {
      // A replay does not learn every capability, but a witness shows that the rule applies.
      return result(
          rule, Status.NOT_APPLICABLE, run.ruledOut().getOrDefault(lacking.get(0), info.unlock()));
    } else if (evidence.blocker() != null) {
      return result(rule, Unwitnessed.blockedBy(evidence.blocker().id()));
    } else if (evidence.witnesses() > 0) {
      return evidence.note() == null
          ? result(rule, Status.PASSED, outOfTime ? playedSoFar() : evidence.limit())
          : result(rule, Status.NOTED, evidence.note());
    } else if (outOfTime) {
      return notReached(rule);
    }
    return replay
        ? result(
            rule, Status.NOT_APPLICABLE, "The replayed history does not put this rule to the test.")
        : unwitnessed(rule);
  }

  private RuleResult notReached(Rule rule) {
    return result(rule, Status.INCONCLUSIVE, "The run ended before this rule was judged.");
  }

  private String playedSoFar() {
    return "Judged only on the %s of %s histories that were played in time."
        .formatted(run.effort().histories(), run.effort().plannedHistories());
  }

  private RuleResult unwitnessed(Rule rule) {
    Optional<String> likelyBlocker =
        run.faults().keySet().stream()
            .min(Comparator.comparing(id -> target.waiverOfFault(id).isPresent()))
            .map(id -> requireNonNull(run.faults().get(id)).rule().id());
    return result(
        rule,
        Selection.isPart(target.config())
            ? Unwitnessed.IN_A_PART
            : Unwitnessed.of(rule.id(), likelyBlocker, run.readOnly()));
  }

  private RuleResult result(Rule rule, Unwitnessed why) {
    return result(rule, why.status(), why.message(), why.blockedBy());
  }

  private RuleResult result(Rule rule, Status status, String message) {
    return result(rule, status, message, null);
  }

  private RuleResult result(Rule rule, Status status, String message, @Nullable String blockedBy) {
    RuleEvidence evidence = run.evidenceFor(rule);
    return new RuleResult(
        rule.id(),
        status,
        evidence.witnesses(),
        evidence.millis(),
        message,
        target.waiversUnder(rule.id()).orElse(null),
        blockedBy,
        null,
        List.of());
  }

  private RuleResult hint(RuleInfo info) {
    CodeHints.Result found = hints.get(info.id());
    String waiver = target.waiverOf(info.id()).orElse(null);
    if (found == null || found.examined() == 0) {
      String reason =
          found == null ? info.unlock() : "The packages hold no code that this hint concerns.";
      return new RuleResult(
          info.id(), Status.NOT_APPLICABLE, 0, 0, reason, waiver, null, null, List.of());
    }
    Status whenFound = target.config().get(Config.STRICT) ? Status.FAILED : Status.NOTED;
    return new RuleResult(
        info.id(),
        found.hints().isEmpty() ? Status.PASSED : whenFound,
        found.examined(),
        0,
        String.join("\n", found.hints()),
        waiver,
        null,
        null,
        List.of());
  }
}
