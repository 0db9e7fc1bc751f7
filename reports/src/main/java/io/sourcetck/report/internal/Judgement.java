package io.sourcetck.report.internal;

import static io.sourcetck.report.Verdict.CONFORMANT;
import static io.sourcetck.report.Verdict.INCONCLUSIVE;
import static io.sourcetck.report.Verdict.NONCONFORMANT;
import static io.sourcetck.report.Verdict.PARTIAL;
import static java.util.Objects.requireNonNullElse;

import io.sourcetck.report.Problem;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Scope;
import io.sourcetck.report.Status;
import io.sourcetck.report.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a verdict is worked out.
 *
 * @param reasons all that keeps a report from being CONFORMANT
 */
public record Judgement(List<Reason> reasons) {
  /** What a replay's report has for a profile. */
  public static final String REPLAY = "replay";

  private static final int MOST_MISSING_RULES_NAMED = 3;

  /** How the ids of the rules begin that every at-least-once source must meet. */
  private static final String AT_LEAST_ONCE = "at-least-once-";

  /** Unless some history went right under each of these, a run has shown nothing of the rows. */
  private static final List<String> ABOUT_ROWS =
      List.of("offset-covers-available", "batch-exact-range");

  /** These apply to every source but a Python one, where Spark's wrapper does the work. */
  private static final List<String> ABOUT_JVM_CODE =
      List.of("offset-log-safe", "offset-value-semantics", "stop-releases");

  /**
   * One thing that lowers a verdict.
   *
   * @param verdict the best verdict that it allows
   * @param text what it is, on one line
   * @param finding the fault of the source, or the rule that one blocks; null for a flaw of the
   *     run, which no baseline excuses
   */
  public record Reason(Verdict verdict, String text, @Nullable Finding finding) {}

  /** Judges a report as strictly as its run asked for. */
  public static Judgement of(RunRecord report) {
    return of(report, false);
  }

  /** Judges a report, strictly if either its run or the caller asks for that. */
  public static Judgement of(RunRecord report, boolean strict) {
    return new Judgement(new Judge(report, strict || report.strict()).reasons());
  }

  /** Whether the run played one saved history in place of a profile. */
  public static boolean isReplay(RunRecord report) {
    return report.profile().equals(REPLAY);
  }

  /** Whether the run was asked to play only some of its plan. */
  public static boolean isPart(RunRecord report) {
    return report.scope() != null && !report.scope().whole();
  }

  /** Why a whole run that ended by itself has too little behind it for a pass, if it has. */
  public static Optional<String> lackOfEvidence(RunRecord report) {
    if (report.problem() != null || isReplay(report) || isPart(report)) {
      return Optional.empty();
    } else if (endedAtAFault(report)) {
      return Optional.of(
          "the run ended at a fault, after %s of %s histories, as fail-fast asks; the others may hold further faults"
              .formatted(report.effort().histories(), report.effort().plannedHistories()));
    }
    return report.rules().stream()
        .filter(rule -> ABOUT_ROWS.contains(rule.id()) && neverGotPastAFault(rule))
        .findFirst()
        .map(
            rule ->
                rule.id()
                    + " held in no history, so the source's rows were not judged; no waiver or baseline makes up for that");
  }

  /** Each fault counts as one observation. */
  private static boolean neverGotPastAFault(RuleResult rule) {
    boolean metAFault =
        rule.status() == Status.FAILED
            || rule.status() == Status.WAIVED
            || rule.blockedBy() != null;
    return metAFault && rule.observations() <= rule.faults().size();
  }

  /** Whether a fault ended the run, as it does under fail-fast. */
  static boolean endedAtAFault(RunRecord report) {
    return report.problem() == null
        && report.effort().histories() < report.effort().plannedHistories();
  }

  /** The worst verdict among the reasons. */
  public Verdict verdict() {
    return reasons.stream().map(Reason::verdict).max(Comparator.naturalOrder()).orElse(CONFORMANT);
  }

  /** Whether the gate lets this through. */
  public boolean passes() {
    return verdict() == CONFORMANT || verdict() == PARTIAL;
  }

  private static final class Judge {
    private final RunRecord report;
    private final boolean strict;
    private final Catalogue catalogue;
    private final Map<String, RuleResult> results = new LinkedHashMap<>();
    private final List<Reason> reasons = new ArrayList<>();

    Judge(RunRecord report, boolean strict) {
      this.report = report;
      this.strict = strict;
      this.catalogue = Catalogue.version(report.catalogueVersion());
    }

    List<Reason> reasons() {
      Problem problem = report.problem();
      if (problem != null) {
        flaw(Wording.party(problem.party()) + ": " + Text.firstLine(problem.message()));
      }
      if (isReplay(report)) {
        flaw("this is the replay of one history; only a whole run gives a verdict");
      }
      checkScope();
      checkComplete();
      Finding.in(report).forEach(this::judgeFinding);
      report.rules().forEach(this::judgeEvidence);
      lackOfEvidence(report).ifPresent(this::flaw);
      if (report.subject().readOnly()) {
        judgeReadOnly();
      }
      if (report.subject().atLeastOnce()) {
        reasons.add(new Reason(PARTIAL, "the source delivers at least once", null));
      }
      return List.copyOf(reasons);
    }

    private void checkScope() {
      Scope scope = report.scope();
      if (scope != null && !scope.only().isEmpty()) {
        flaw(
            "this run played only "
                + String.join(", ", scope.only())
                + "; only a whole run gives a verdict");
      }
      if (scope != null && scope.shards() > 1) {
        flaw(
            "this is shard %s of %s; merge them all with: source-tck merge"
                .formatted(scope.shard(), scope.shards()));
      }
    }

    private void checkComplete() {
      for (RuleResult rule : report.rules()) {
        if (results.putIfAbsent(rule.id(), rule) != null) {
          flaw(rule.id() + " is listed more than once");
        } else if (catalogue.find(rule.id()).isEmpty()) {
          flaw(rule.id() + " is not a rule of catalogue " + report.catalogueVersion());
        }
      }
      List<String> missing =
          catalogue.rules().stream()
              .map(RuleInfo::id)
              .filter(id -> !results.containsKey(id))
              .toList();
      if (missing.size() <= MOST_MISSING_RULES_NAMED) {
        missing.forEach(id -> flaw(id + " is missing from the report"));
      } else {
        flaw(
            "%s and %s more rules are missing from the report, as after a filtered test run: run the whole class"
                .formatted(missing.get(0), missing.size() - 1));
      }
    }

    private void judgeFinding(Finding finding) {
      if (finding.status() == Status.FAILED) {
        add(NONCONFORMANT, finding, "failed" + detail(finding.message()));
      } else if (finding.status() == Status.WAIVED) {
        judgeWaived(finding);
      } else if (strict) {
        add(
            NONCONFORMANT,
            finding,
            "has a finding that strict mode refuses" + detail(finding.message()));
      }
    }

    private void judgeEvidence(RuleResult rule) {
      switch (rule.status()) {
        case PASSED -> requireObserved(rule);
        case FAILED, WAIVED -> {}
        case NOTED -> {
          if (mustBeJudged(rule)) {
            requireObserved(rule);
          }
        }
        case NOT_APPLICABLE -> {
          if (mustBeJudged(rule) && !isReplay(report) && !isPart(report)) {
            flaw(rule.id() + " is marked not applicable, but applies to every source that is fed");
          }
        }
        case INCONCLUSIVE -> judgeInconclusive(rule);
      }
    }

    private void requireObserved(RuleResult rule) {
      if (rule.observations() <= 0) {
        flaw(rule.id() + " passed with no observations");
      }
    }

    private void judgeWaived(Finding finding) {
      String waiver = requireNonNullElse(finding.waiver(), "");
      if (waiver.isBlank()) {
        flaw(finding.id() + " is waived with no reason");
      }
      if (strict) {
        add(
            NONCONFORMANT,
            finding,
            "is waived, which strict mode refuses" + detail(finding.message()));
      } else if (!waiver.isBlank()) {
        add(PARTIAL, finding, "is waived: " + waiver);
      }
    }

    private void judgeInconclusive(RuleResult rule) {
      RuleResult blocker = results.get(rule.blockedBy());
      if (blocker != null && blocker.status() == Status.WAIVED) {
        add(PARTIAL, new Finding(rule, null), "is blocked by " + blocker.id());
      } else if (blocker != null && blocker.status() == Status.FAILED) {
        add(INCONCLUSIVE, new Finding(rule, null), "is blocked by " + blocker.id());
      } else if (report.problem() == null) { // A problem explains every rule that it cut off.
        flaw(rule.id() + " was not judged" + detail(rule.message()));
      }
    }

    private void judgeReadOnly() {
      reasons.add(new Reason(PARTIAL, "the source could not be fed", null));
      if (report.rules().stream().noneMatch(rule -> rule.status() == Status.PASSED)) {
        flaw("no rule passed");
      }
    }

    private boolean mustBeJudged(RuleResult rule) {
      return report.subject().atLeastOnce()
          ? rule.id().startsWith(AT_LEAST_ONCE)
          : !report.subject().readOnly()
              && catalogue.alwaysApplies(rule.id())
              && !(PythonWording.fits(report) && ABOUT_JVM_CODE.contains(rule.id()));
    }

    private void add(Verdict verdict, Finding finding, String text) {
      reasons.add(new Reason(verdict, Text.line(finding.id() + " " + text), finding));
    }

    private void flaw(String text) {
      reasons.add(new Reason(INCONCLUSIVE, Text.line(text), null));
    }

    private static String detail(String message) {
      return message.isBlank() ? "" : ": " + Text.firstLine(message);
    }
  }
}
