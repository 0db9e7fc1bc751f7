package io.sourcetck.report.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.sourcetck.report.Coverage;
import io.sourcetck.report.Report;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.Status;
import io.sourcetck.report.Verdict;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One use of the gate, which gathers what it has to say. */
public final class GateRun {
  private static final int PASS = 0;
  private static final int VIOLATION = 1;
  private static final int NO_VERDICT = 2;

  private final boolean strict;
  private final Demands demands;
  private final Instant now = Instant.now();
  private final List<String> lines = new ArrayList<>();
  private final List<String> reasons = new ArrayList<>();
  private final List<BaselineRun> earlier = new ArrayList<>();
  private final Set<Path> baselineFiles = new HashSet<>();
  private boolean violated;

  public GateRun(boolean strict, Demands demands) {
    this.strict = strict;
    this.demands = demands;
  }

  /** Judges all that can be read, so that one damaged report hides no violation in another. */
  public void check(List<Path> paths, @Nullable Path baseline) {
    if (paths.isEmpty()) {
      lacks("no report was given");
    }
    if (baseline != null) {
      attempt("baseline ", () -> loadBaseline(baseline));
    }
    // Without its baseline a known fault would look new, so nothing can be said.
    if (!reasons.isEmpty()) {
      return;
    }
    List<Path> files = new ArrayList<>();
    paths.forEach(path -> attempt("", () -> files.addAll(newReportsIn(path))));
    Map<Path, Report> reports = new LinkedHashMap<>();
    for (Path file : ReportFinder.distinct(files)) {
      attempt("", () -> reports.put(file, Redactor.publishable(ReportFiles.read(file))));
    }
    judgeAll(reports);
    Set<String> seen = new HashSet<>();
    reports
        .values()
        .forEach(
            report -> seen.addAll(List.of(report.subject().name(), report.subject().className())));
    demands.subjects().stream()
        .filter(name -> !seen.contains(name))
        .forEach(name -> lacks(name + " is demanded but has no report"));
  }

  private void judgeAll(Map<Path, Report> reports) {
    // A partial run beside a whole one is of that one's subject.
    Map<Path, Path> subjectOf = new HashMap<>();
    Map<Path, Report> subjects = new HashMap<>();
    reports.forEach(
        (file, report) -> {
          Path whole =
              WholeRuns.wholeOf(file)
                  .map(ReportFinder::identityOf)
                  .flatMap(
                      wanted ->
                          reports.keySet().stream()
                              .filter(each -> ReportFinder.identityOf(each).equals(wanted))
                              .findFirst())
                  .orElse(file);
          subjectOf.put(file, whole);
          subjects.put(whole, reports.getOrDefault(whole, report));
        });
    Map<Path, BaselineRun> runs = BaselineRun.of(subjects);
    Map<String, List<BaselineRun>> now =
        runs.values().stream().collect(groupingBy(BaselineRun::name));
    Map<String, Pairing> pairings = new TreeMap<>();
    earlier.stream()
        .collect(groupingBy(BaselineRun::name))
        .forEach(
            (name, before) ->
                pairings.put(name, new Pairing(before, now.getOrDefault(name, List.of()))));
    reports.forEach(
        (file, report) -> {
          BaselineRun run = requireNonNull(runs.get(subjectOf.get(file)));
          Pairing pairing = pairings.get(run.name());
          judge(
              file,
              report,
              run.nameAmong(List.copyOf(runs.values())),
              pairing == null ? List.of() : pairing.before(run));
        });
    pairings.forEach(this::requireFollowed);
  }

  private void loadBaseline(Path baseline) {
    List<Path> files = ReportFinder.find(baseline);
    files.forEach(file -> baselineFiles.add(ReportFinder.identityOf(file)));
    earlier.addAll(BaselineFile.read(files));
  }

  /** A baseline that lies in the searched folder must not be compared with itself. */
  private List<Path> newReportsIn(Path path) {
    List<Path> files =
        ReportFinder.find(path).stream()
            .flatMap(GateRun::withThePartialRun)
            .filter(file -> !baselineFiles.contains(ReportFinder.identityOf(file)))
            .toList();
    if (files.isEmpty()) {
      lacks(
          PathText.of(path) + ": no report but the baseline's own; did any conformance test run?");
    }
    return files;
  }

  /** A whole run's report must not pass, named alone, when a later run did not confirm it. */
  private static Stream<Path> withThePartialRun(Path file) {
    Path partial = ReportFolder.jsonIn(WholeRuns.beside(file.resolveSibling("")));
    return file.endsWith(ReportJson.FILE_NAME) && Files.exists(partial)
        ? Stream.of(file, partial)
        : Stream.of(file);
  }

  private void requireFollowed(String name, Pairing pairing) {
    for (BaselineRun gone : pairing.unfollowed()) {
      lacks(
          gone.nameAmong(earlier)
              + " on "
              + gone.versions()
              + " is in the baseline but has no report");
    }
    if (pairing.isUnclear()) {
      lacks(
          "several subjects are named "
              + name
              + ", and the baseline does not tell which is which; renew it");
    }
  }

  private void attempt(String label, Runnable reading) {
    try {
      reading.run();
    } catch (UncheckedIOException e) {
      lacks(label + e.getMessage());
    }
  }

  private void judge(Path file, Report report, String subject, List<BaselineRun> before) {
    BaselineRun run = BaselineRun.of(report, null);
    Baseline baseline = Baseline.of(run, before);
    Judgement judgement = Judgement.of(report, strict);
    String name = Text.line(subject);
    lines.add(Wording.headline(report, judgement.verdict()));
    lines.add("  " + Text.line(PathText.of(file)));
    tolerate(
        "run",
        Wording.run(report) + "; " + Wording.versions(report.environment()) + "; " + age(report));
    Coverage coverage = report.coverage();
    CoverageView view = new CoverageView(coverage);
    Fact.given(new Fact("tried", view.triedNames()))
        .forEach(areas -> tolerate(areas.label(), areas.value()));
    view.untried().forEach(line -> tolerate("not tried", line.joined()));
    view.runLimits().forEach(line -> tolerate("run limit", line.joined()));
    if (WholeRuns.isOutOfDate(report)) {
      // Its faults say as little of today's source as its passes do.
      refuse(name, false, judgement.reasons().get(0).text());
      return;
    }
    judgement.reasons().forEach(reason -> weigh(name, reason, baseline));
    if (Judgement.endedAtAFault(report) && !before.isEmpty()) {
      refuse(
          name,
          false,
          "the run ended at its first fault, so it cannot show that nothing got worse");
    } else {
      baseline.losses(report).forEach(loss -> refuse(name, true, Text.line(loss)));
    }
    Stream.concat(
            baseline.weaknesses(run, strict).stream(), demands.unmetBy(report, coverage).stream())
        .forEach(shortfall -> refuse(name, false, Text.line(shortfall)));
    Wording.unusedWaivers(report).forEach(line -> tolerate("waiver", line));
  }

  private String age(Report report) {
    return Demands.startOf(report)
        .map(start -> "began " + Text.duration(Duration.between(start, now)) + " ago")
        .orElse("began at an unknown time");
  }

  private void weigh(String name, Judgement.Reason reason, Baseline baseline) {
    Finding finding = reason.finding();
    if (finding != null && finding.status() == Status.INCONCLUSIVE) {
      // A blocked rule. Its blocker is weighed in its own right, and a baseline sees if it is new.
      return;
    }
    if (reason.verdict() == Verdict.PARTIAL) {
      tolerate("accepted", reason.text());
    } else if (finding != null && baseline.knows(finding)) {
      tolerate("known", reason.text());
    } else {
      refuse(name, reason.verdict() == Verdict.NONCONFORMANT, reason.text());
    }
  }

  private void tolerate(String label, String text) {
    lines.add("  %-10s  %s".formatted(label, text));
  }

  private void refuse(String name, boolean violation, String text) {
    violated |= violation;
    reasons.add(name + ": " + text);
    lines.add("  %-10s  %s".formatted(violation ? "VIOLATION" : "NO VERDICT", text));
  }

  private void lacks(String message) {
    String text = Text.block(message.replace("\n", "\\n"));
    reasons.add(text);
    lines.add("NO VERDICT  " + text);
  }

  public int exitCode() {
    return reasons.isEmpty() ? PASS : violated ? VIOLATION : NO_VERDICT;
  }

  public List<String> reasons() {
    return reasons;
  }

  /** All that the gate saw, and its conclusion. */
  public String text() {
    String conclusion =
        switch (exitCode()) {
          case PASS -> "The gate passes.";
          case VIOLATION -> "The gate fails: there is a violation.";
          default -> "The gate fails: there is no verdict.";
        };
    return String.join("\n", lines) + "\n" + conclusion;
  }
}
