package io.sourcetck.internal.run.assemble;

import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.run.assemble.Shards.Stored;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Effort;
import io.sourcetck.report.Environment;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Scope;
import io.sourcetck.report.Situations;
import io.sourcetck.report.Status;
import io.sourcetck.report.internal.Author;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.Reaches;
import io.sourcetck.report.internal.ReportFolder;
import io.sourcetck.report.internal.RerunLines;
import io.sourcetck.report.internal.Shell;
import io.sourcetck.report.internal.WholeRuns;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Makes of all the shards of a run the report that one run would have made. */
final class Merge {
  private final List<Stored> all;
  private final List<Stored> counted = new ArrayList<>();
  private final Report first;
  private final Path folder;
  private final Map<String, ReplayFile> replayFiles = new TreeMap<>();
  private final Report merged;

  /** Takes the shards in their order. */
  Merge(List<Stored> shards, Path folder) {
    this.all = shards;
    this.first = shards.get(0).report();
    this.folder = folder;
    // One run would have gone no further than a shard that ended early.
    for (Stored shard : shards) {
      counted.add(shard);
      if (shard.report().problem() != null
          || shard.report().effort().histories() < shard.report().effort().plannedHistories()) {
        break;
      }
    }
    this.merged = assemble();
  }

  /** Throws an {@link java.io.UncheckedIOException} if writing would lose a file or a record. */
  void requireRoom() {
    WholeRuns.requireRoom(folder, merged, Author.MERGE);
  }

  Report write() {
    replayFiles.forEach((name, replay) -> replay.write(folder.resolve(name)));
    ReportFolder.write(merged, folder, Author.MERGE, null);
    ReportFolder.delete(WholeRuns.beside(folder));
    return merged;
  }

  private Report assemble() {
    Scope scope = all.get(0).scope();
    Environment used = first.environment();
    return new Report(
        first.catalogueVersion(),
        first.subject(),
        new Environment(used.kit(), used.spark(), used.scala(), used.java(), null),
        Collections.min(all.stream().map(shard -> shard.report().startedAt()).toList()),
        first.seed(),
        first.profile(),
        first.strict(),
        effort(),
        counted.get(counted.size() - 1).report().problem(),
        first.rules().stream().map(rule -> merged(rule.id())).toList(),
        new Scope(scope.generatedHistories(), scope.only(), 1, 1),
        first.unusedWaivers().stream()
            .filter(
                id ->
                    counted.stream().allMatch(shard -> shard.report().unusedWaivers().contains(id)))
            .toList(),
        counted.stream()
            .flatMap(shard -> Stream.ofNullable(shard.report().reach()))
            .reduce(Reaches::union)
            .orElse(null),
        counted.stream()
            .flatMap(shard -> Stream.ofNullable(shard.report().situations()))
            .reduce(Merge::together)
            .orElse(null));
  }

  /** A shard that has ruled a capability out knows of fewer possible situations. */
  private static Situations together(Situations some, Situations more) {
    return new Situations(
        Math.min(some.possible(), more.possible()),
        some.missing().stream().filter(Set.copyOf(more.missing())::contains).toList());
  }

  private Effort effort() {
    return new Effort(
        all.stream().mapToInt(shard -> shard.report().effort().plannedHistories()).sum(),
        (int) sum(Effort::histories),
        sum(Effort::steps),
        sum(Effort::batches),
        sum(Effort::rows),
        sum(Effort::restarts),
        sum(Effort::fixtureMillis),
        sum(Effort::sourceMillis),
        sum(Effort::kitMillis),
        sum(Effort::shrinkMillis));
  }

  private long sum(ToLongFunction<Effort> part) {
    return counted.stream().map(shard -> shard.report().effort()).mapToLong(part).sum();
  }

  private RuleResult merged(String id) {
    if (Rule.withId(id).isEmpty()) {
      return first.result(id); // Every shard reads the same bytecode.
    }
    List<RuleResult> results = counted.stream().map(shard -> shard.report().result(id)).toList();
    long witnesses =
        results.stream().mapToLong(each -> each.observations() - each.faults().size()).sum();
    long millis = results.stream().mapToLong(RuleResult::millis).sum();
    String waivers =
        results.stream().flatMap(each -> Stream.ofNullable(each.waiver())).findFirst().orElse(null);
    List<Fault> faults = faultsUnder(id);
    if (!faults.isEmpty()) {
      return RuleResults.broken(id, faults, witnesses, millis, waivers);
    }
    RuleResult decisive = Collections.min(results, Comparator.comparing(this::weightOf));
    if (weightOf(decisive) == Weight.UNWITNESSED && all.get(0).scope().only().isEmpty()) {
      Unwitnessed why = Unwitnessed.of(id, likelyBlocker(), first.subject().readOnly());
      return new RuleResult(
          id,
          why.status(),
          witnesses,
          millis,
          why.message(),
          waivers,
          why.blockedBy(),
          null,
          List.of());
    }
    return new RuleResult(
        id,
        decisive.status(),
        witnesses,
        millis,
        decisive.message(),
        waivers,
        decisive.blockedBy(),
        null,
        List.of());
  }

  /** What one shard says of a rule that has no fault, from the most decisive to the least. */
  private enum Weight {
    NOT_REACHED,
    RULED_OUT,
    BLOCKED,
    NOTED,
    PASSED_WITH_A_LIMIT,
    PASSED,
    UNWITNESSED,
    LOCKED
  }

  private Weight weightOf(RuleResult result) {
    return switch (result.status()) {
      case INCONCLUSIVE, FAILED, WAIVED ->
          result.blockedBy() == null ? Weight.NOT_REACHED : Weight.BLOCKED;
      case NOTED -> Weight.NOTED;
      case PASSED -> result.message().isEmpty() ? Weight.PASSED : Weight.PASSED_WITH_A_LIMIT;
      case NOT_APPLICABLE -> {
        if (result.message().equals(Unwitnessed.IN_A_PART.message())) {
          yield Weight.UNWITNESSED;
        }
        String unlock = Catalogue.version(first.catalogueVersion()).rule(result.id()).unlock();
        yield result.message().equals(unlock) ? Weight.LOCKED : Weight.RULED_OUT;
      }
    };
  }

  private Optional<String> likelyBlocker() {
    return counted.stream()
        .flatMap(shard -> shard.report().rules().stream())
        .filter(rule -> !rule.faults().isEmpty())
        .min(Comparator.comparing(rule -> rule.status() == Status.WAIVED))
        .map(RuleResult::id);
  }

  /** Each fault as the earliest shard saw it, unless a later one saw that it happens in Spark. */
  private List<Fault> faultsUnder(String ruleId) {
    record Found(Fault fault, Path folder) {
      boolean onlyAllowed() {
        return !fault.counterexample().sparkMakesTheseCalls()
            && fault.counterexample().inRealQuery() == null;
      }
    }
    Map<String, Found> byId = new LinkedHashMap<>();
    for (Stored shard : counted) {
      for (Fault fault : shard.report().result(ruleId).faults()) {
        byId.merge(
            fault.id(),
            new Found(fault, shard.folder()),
            BinaryOperator.minBy(Comparator.comparing(Found::onlyAllowed)));
      }
    }
    List<Fault> faults = new ArrayList<>();
    byId.values().stream()
        .sorted(Comparator.comparing(Found::onlyAllowed))
        .forEachOrdered(
            found ->
                faults.add(
                    moved(
                        found.fault(),
                        found.folder(),
                        Faults.replayFileOf(ruleId, faults.size() + 1))));
    return faults;
  }

  /** Reads the fault's replay file, and makes the fault name the copy that is to be written. */
  private Fault moved(Fault fault, Path from, String name) {
    Counterexample old = fault.counterexample();
    Path file = from.resolve(Path.of(String.valueOf(old.replayFile())).getFileName());
    if (Files.isRegularFile(file)) {
      replayFiles.put(name, ReplayFile.read(file));
    }
    return new Fault(
        fault.id(),
        fault.message(),
        fault.needs(),
        fault.rate(),
        fault.cause(),
        fault.cure(),
        fault.waiver(),
        new Counterexample(
            old.originalSteps(),
            old.steps(),
            old.timeline(),
            old.missingIds(),
            old.extraIds(),
            old.sparkMakesTheseCalls(),
            old.inRealQuery(),
            old.relatedRules().stream()
                .filter(
                    rule ->
                        counted.stream()
                            .allMatch(shard -> shard.report().result(rule).observations() == 0))
                .toList(),
            old.stackTrace(),
            name,
            RerunLines.withReplayFile(old.rerun(), Shell.path(folder.resolve(name)))),
        fault.scenario(),
        fault.reproduction());
  }
}
