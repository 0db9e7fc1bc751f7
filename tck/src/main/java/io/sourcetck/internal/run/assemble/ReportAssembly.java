package io.sourcetck.internal.run.assemble;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.code.CodeHints;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Shard;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.execute.spark.SparkVersions;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.run.explore.Plan;
import io.sourcetck.internal.run.explore.RunResult;
import io.sourcetck.internal.run.explore.Selection;
import io.sourcetck.report.Environment;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Scope;
import io.sourcetck.report.Status;
import io.sourcetck.report.Subject;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.FormatWording;
import io.sourcetck.report.internal.Judgement;
import io.sourcetck.report.internal.PythonWording;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the result of a run into a report, with its secrets removed. */
public final class ReportAssembly {
  private final Target target;
  private final Config config;
  private final RunResult result;
  private final Map<String, CodeHints.Result> hints;
  private final Instant startedAt;

  public ReportAssembly(
      Target target, RunResult result, Map<String, CodeHints.Result> hints, Instant startedAt) {
    this.target = target;
    this.config = target.config();
    this.result = result;
    this.hints = hints;
    this.startedAt = startedAt;
  }

  public Report report(@Nullable Problem problem) {
    Catalogue catalogue = config.get(Config.CATALOGUE);
    RuleResults results = new RuleResults(target, result, hints, problem);
    List<RuleResult> rules = catalogue.rules().stream().map(results::of).toList();
    boolean python = result.capabilities().contains(Capability.PYTHON);
    String api =
        python
            ? PythonWording.API
            : Stream.of(Capability.V2, Capability.V1)
                .filter(result.capabilities()::contains)
                .map(Capability::name)
                .findFirst()
                .orElse(null);
    Report report =
        new Report(
            catalogue.number(),
            new Subject(
                target.name(),
                target.className(),
                target.optionSet(),
                target.options(),
                api,
                result.readOnly(),
                result.capabilities().contains(Capability.AT_LEAST_ONCE),
                target.module(),
                result.connector()),
            new Environment(
                kitVersion(),
                SparkVersions.spark(),
                SparkVersions.scala(),
                System.getProperty("java.version"),
                scope().shards() > 1 ? Build.digestOf(target) : null),
            startedAt.truncatedTo(ChronoUnit.SECONDS).toString(),
            config.get(Config.SEED),
            config.get(Config.REPLAY).isPresent()
                ? Judgement.REPLAY
                : config.get(Config.PROFILE).name().toLowerCase(Locale.ROOT),
            config.get(Config.STRICT),
            result.effort(),
            problem,
            rules,
            scope(),
            unusedWaivers(rules),
            result.reach(),
            result.situations());
    UnaryOperator<String> paths = Secrets.withoutMachinePaths(config);
    boolean isOfAFormat = Rerun.isOfAFormat(target);
    boolean pythonSubject = config.get(Config.PYTHON_COMMAND).isPresent();
    return Secrets.of(target, result)
        .report(
            report,
            text -> {
              String worded =
                  pythonSubject
                      ? PythonWording.ofTheSubject(text)
                      : isOfAFormat ? FormatWording.of(text) : text;
              return paths.apply(python ? PythonWording.ofTheSource(worded) : worded);
            });
  }

  /** A stand-in for a run that has not begun knows nothing of them. */
  private List<String> unusedWaivers(List<RuleResult> rules) {
    Stream<String> hinted =
        rules.stream()
            .filter(rule -> rule.status() == Status.NOTED || rule.status() == Status.FAILED)
            .map(RuleResult::id);
    return result.effort().plannedHistories() == 0
        ? List.of()
        : target.waiversUnusedBy(Stream.concat(result.faults().keySet().stream(), hinted).toList());
  }

  private Scope scope() {
    int generated = Plan.generatedHistories(config);
    Shard shard = config.get(Config.SHARD);
    return Selection.isPart(config)
        ? new Scope(generated, config.get(Config.ONLY), shard.number(), shard.of())
        : new Scope(generated, List.of(), 1, 1);
  }

  /** The problem as a report may show it. */
  public Problem redacted(Problem problem) {
    return requireNonNull(report(problem).problem());
  }

  /** By file name. */
  public Map<String, ReplayFile> replayFiles() {
    Map<String, ReplayFile> files = new TreeMap<>();
    result
        .faults()
        .forEach(
            (id, fault) ->
                files.put(
                    Faults.replayFileOf(id, result),
                    new ReplayFile(
                        fault.rule().id(),
                        target.optionSet(),
                        target.api(),
                        fault.anomaly().history())));
    return files;
  }

  private static String kitVersion() {
    try (InputStream file =
        requireNonNull(ReportAssembly.class.getResourceAsStream("/io/sourcetck/version.txt"))) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
