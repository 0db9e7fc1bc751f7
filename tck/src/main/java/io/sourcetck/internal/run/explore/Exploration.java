package io.sourcetck.internal.run.explore;

import static java.util.Objects.requireNonNullElse;

import io.sourcetck.Profile;
import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.diagnose.Acquaintances;
import io.sourcetck.internal.diagnose.Diagnoser;
import io.sourcetck.internal.diagnose.KnownFaults;
import io.sourcetck.internal.execute.HistoryExecutor;
import io.sourcetck.internal.execute.context.Discoveries;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.Stopwatch;
import io.sourcetck.internal.feature.CoreScenarios;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.AppendConcurrently;
import io.sourcetck.internal.reach.ReachMeter;
import io.sourcetck.internal.trace.Rows;
import io.sourcetck.internal.trace.Trace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Plays the histories of one run, and gathers what they show. */
public final class Exploration {

  private static final int REPLAYS_OF_A_RACE = 40;

  private final Target target;
  private final Config config;
  private final Discoveries discoveries;
  private final Tally tally;
  private final KnownFaults known;
  private final Stopwatch stopwatch;
  private final Progress progress;
  private final Findings findings;
  private final List<Planned> ofEarlierShards = new ArrayList<>();
  private int planned = 1;

  /** Any thread may reach the time limit. */
  private volatile String position = "0 of 1";

  private @Nullable Trace firstTrace;

  public Exploration(Target target) {
    this.target = target;
    this.progress = new Progress(target);
    this.config = target.config();
    this.stopwatch = new Stopwatch(config.get(Config.TIME_LIMIT), this::overrun);
    this.discoveries =
        new Discoveries(
            config.get(Config.REACH)
                ? ReachMeter.of(config.get(Config.REACH_PACKAGES))
                : ReachMeter.off());
    this.tally = new Tally(config.get(Config.AT_LEAST_ONCE));
    this.known = new KnownFaults(config.get(Config.STRICT));
    this.findings = new Findings(target, known, progress);
  }

  /**
   * Plays the profile's histories, or only the given one.
   *
   * @param earlier the faults of the subject's last run
   * @throws RunProblem if the run cannot be finished, through no fault of the source
   */
  public void run(@Nullable Planned replay, List<Acquaintances.Stored> earlier) {
    boolean anotherNode =
        replay != null
            ? replay.history().needs(Capability.ANOTHER_NODE)
                || replay.history().needs(Capability.OTHER_DRIVER)
            : config.get(Config.ANOTHER_NODE).orElse(config.get(Config.PROFILE) != Profile.QUICK);
    progress.start();
    try (progress;
        HistoryExecutor executor =
            new HistoryExecutor(new RunContext(target, discoveries, stopwatch, anotherNode));
        Playback playback =
            new Playback(
                executor,
                config.get(Config.SIDE_BY_SIDE),
                discoveries,
                known,
                stopwatch,
                this::likelyNext)) {
      Diagnoser diagnoser =
          new Diagnoser(
              executor,
              (history, mode) -> playback.playAlone(history, mode).trace(),
              playback.lookahead,
              discoveries,
              known,
              new Acquaintances(target.waivedIds(), earlier));
      if (replay == null) {
        explorePlan(playback, diagnoser);
      } else if (goesRightEachTime(replay, playback, diagnoser)
          && replay.purpose() != null
          && replay.history().fits(discoveries.capabilities())) {
        tally.witness(replay.purpose());
      }
    }
    findings.byId().keySet().forEach(progress::found);
    ClosingRemarks.add(discoveries, tally);
  }

  /** One replay that goes right does not show that a race is gone. */
  private boolean goesRightEachTime(Planned replay, Playback playback, Diagnoser diagnoser) {
    boolean races =
        replay.history().steps().stream().anyMatch(AppendConcurrently.class::isInstance);
    if (races || config.get(Config.PYTHON_COMMAND).isPresent()) {
      // A half-written row is the source's fault only once idOf has proved right on whole ones.
      // And only a plan shows which kind of reader a Python source has.
      playback.playAlone(Plan.first(config).history());
    }
    if (holdsATransaction(replay)) {
      playback.playAlone(CoreScenarios.DELAYS);
    }
    Predicate<Planned> goesRight =
        each -> explore(each, playback, diagnoser).filter(Steering.Held::asPlanned).isPresent();
    // A file of release 1.1 does not say that its polls did not wait for a late store.
    return IntStream.range(0, races ? REPLAYS_OF_A_RACE : 1).allMatch(any -> goesRight.test(replay))
        && (!playback.storeIsLate()
            || config.get(Config.IN_CODE)
            || goesRight.test(
                replay.with(replay.history().openingWith(List.of(Action.POLL_EARLY)))));
  }

  private void explorePlan(Playback playback, Diagnoser diagnoser) {
    Planned first = Plan.first(config);
    if (explore(first, playback, diagnoser).filter(Steering.Held::asPlanned).isPresent()) {
      diagnoser.firstHistoryPassed(first.history());
    }
    boolean sawValues = tally.hasWitness(Rule.VALUES_MATCH_THE_STORE);
    if (config.get(Config.SHARD).number() > 1) {
      // Every shard learns from the first history, and only the first shard counts it.
      tally.forgetCounts();
      planned = 0;
    }
    if (known.all().isEmpty()) {
      config.get(Config.SCENARIOS).forEach(this::requirePlayable);
    }
    tally.countSituations(learntConfig(), discoveries.capabilities());
    List<Planned> whole = Plan.afterFirst(learntConfig(), discoveries.capabilities());
    List<Planned> rest = new ArrayList<>(Selection.from(whole, config));
    ofEarlierShards.addAll(Selection.before(whole, config));
    planned += rest.size();
    position = "1 of " + planned;
    if (Selection.isPart(config)) {
      Plan.groundworkFor(rest, whole).ifPresent(probe -> playback.playAlone(probe.history()));
    }

    if (!findings.endedTheRun()) {
      playback.playAhead(
          rest.stream().filter(each -> !needsTheStore(each)).map(Planned::history).toList());
    }
    progress.startTheClock();
    for (int i = 0; i < rest.size() && !findings.endedTheRun(); i++) {
      position = (i + 1) + " of " + planned;
      progress.reached(i, rest);
      Planned next = fitted(rest.get(i));
      List<Planned> more = followUps(next, explore(next, playback, diagnoser));
      rest.addAll(i + 1, more);
      planned += more.size();
    }
    // A delay that showed only in a later history calls for a longer transaction.
    (config.get(Config.ONLY).isEmpty() ? whole : rest)
        .stream()
            .filter(Exploration::holdsATransaction)
            .filter(any -> !findings.endedTheRun() && playback.heldTooBriefly())
            .forEach(held -> judgeUncounted(held, playback, diagnoser));
    playback.failedSideBySide().ifPresent(trace -> findings.keepIfNeverSeenAlone(trace, tally));
    if (discoveries.capabilities().contains(Capability.EXPECTED_VALUES)
        && known.all().isEmpty()
        && !sawValues
        && !tally.hasWitness(Rule.VALUES_MATCH_THE_STORE)) {
      discoveries.ruleOut(
          Capability.EXPECTED_VALUES, "The fixture's valuesOf() named no column of any record.");
    }
    if (discoveries.isReadOnly()
        && tally.rows() == 0
        && !Selection.isPart(config)
        && findings.areAllWaived()) {
      throw RunProblem.fixture(
          "The read-only stream gave no row in the whole run, so nothing about its batches could be judged. Point it at a feed that has data, or raise Settings.withVisibilityDeadline.");
    }
  }

  /** The settings, with what the fixtures have added to them. */
  public Config learntConfig() {
    return config.with(Config.OPERATIONS, discoveries.operations());
  }

  /** An author's own scenario must never pass because its steps were left out. */
  public void requirePlayable(History own) {
    own.steps().stream()
        .flatMap(step -> step.needs().stream())
        .filter(need -> !discoveries.capabilities().contains(need))
        .findFirst()
        .ifPresent(
            need -> {
              throw RunProblem.fixture(
                  "The scenario \"%s\" has a step that needs %s, which this subject does not offer."
                      .formatted(
                          own.name(), need.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
            });
  }

  /** What the first history did. */
  public Optional<Trace> firstTrace() {
    return Optional.ofNullable(firstTrace);
  }

  public List<Row> rowsBehind(Rows digests) {
    return discoveries.rowsBehind(digests);
  }

  private String overrun() {
    return "It reached its time limit of %s s after %s histories. Raise Settings.withTimeLimit, or choose a smaller profile."
        .formatted(config.get(Config.TIME_LIMIT).toSeconds(), position);
  }

  private boolean needsTheStore(Planned next) {
    return next.countsResources()
        && discoveries.capabilities().contains(Capability.RESOURCE_COUNT)
        && !config.get(Config.SIDE_BY_SIDE);
  }

  private List<History> likelyNext(Trace trace) {
    return known.anomaliesIn(trace).independent().stream().anyMatch(Anomaly::spoilsItsHistory)
        ? Steering.likelyVariants(trace, known)
        : Plan.ofFeaturesAfter(trace, config, discoveries.capabilities())
            .map(next -> fitted(next).history())
            .toList();
  }

  private Optional<Steering.Held> explore(Planned next, Playback playback, Diagnoser diagnoser) {
    Played played = playback.playPlanned(next.history(), needsTheStore(next));
    boolean learnt = catchUp(played.trace(), playback, diagnoser);
    return findings.endedTheRun()
        ? Optional.empty()
        : judge(
            next,
            learnt ? playback.playAlone(fitted(next).history()) : played,
            tally,
            playback,
            diagnoser);
  }

  private Optional<Steering.Held> judge(
      Planned next, Played played, Tally counts, Playback playback, Diagnoser diagnoser) {
    counts.played(played.trace());
    firstTrace = requireNonNullElse(firstTrace, played.trace());
    Steering steering =
        new Steering(
            next,
            known,
            counts,
            playback::play,
            anomaly ->
                playback.lookahead.diagnosing(() -> findings.diagnose(anomaly, next, diagnoser)),
            findings::endedTheRun);
    return steering.judge(played);
  }

  /**
   * One run would know the faults of the earlier shards by now, and take this anomaly for a view of
   * one. So a shard plays their histories, uncounted, until one explains it. Says whether it played
   * any.
   */
  private boolean catchUp(Trace trace, Playback playback, Diagnoser diagnoser) {
    boolean played = false;
    while (!ofEarlierShards.isEmpty()
        && !findings.endedTheRun()
        && known.firstUnexplained(trace).isPresent()) {
      Planned next = fitted(ofEarlierShards.remove(0));
      ofEarlierShards.addAll(0, followUps(next, judgeUncounted(next, playback, diagnoser)));
      played = true;
    }
    return played;
  }

  private Optional<Steering.Held> judgeUncounted(
      Planned next, Playback playback, Diagnoser diagnoser) {
    Tally uncounted = new Tally(config.get(Config.AT_LEAST_ONCE));
    return judge(next, playback.playAlone(next.history()), uncounted, playback, diagnoser);
  }

  private static boolean holdsATransaction(Planned planned) {
    return planned.history().steps().contains(Action.HOLD_TRANSACTIONS);
  }

  private Planned fitted(Planned planned) {
    return planned.with(planned.history().fittedTo(discoveries.capabilities()));
  }

  private List<Planned> followUps(Planned played, Optional<Steering.Held> wentRight) {
    return wentRight
        .map(held -> Plan.after(played, held.trace(), config, discoveries.capabilities()))
        .orElse(List.of());
  }

  /** What the run has shown so far. */
  public RunResult result() {
    Map<Rule, RuleEvidence> evidence = new EnumMap<>(Rule.class);
    for (Rule rule : Rule.values()) {
      evidence.put(rule, tally.evidenceFor(rule, findings.blockerOf(rule)));
    }
    return new RunResult(
        findings.byId(),
        evidence,
        discoveries.capabilities(),
        discoveries.lacks(),
        discoveries.isReadOnly(),
        discoveries.options(),
        tally.effort(planned, stopwatch, findings.shrinkMillis()),
        discoveries.reach().result(),
        tally.situations(discoveries.capabilities()),
        discoveries.ofTheStore().connector());
  }
}
