package io.sourcetck.report.internal;

import static java.util.Objects.requireNonNullElse;

import io.sourcetck.report.Connector;
import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Fault;
import io.sourcetck.report.Moment;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Reach;
import io.sourcetck.report.Report;
import io.sourcetck.report.Reproduction;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Situations;
import io.sourcetck.report.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies a report with its free text redacted, and its texts and lists short enough that the file
 * stays within the size limit. Rule ids, fault ids, versions and file names are the kit's own, and
 * stay. No fault is ever dropped, since the gate must see each.
 */
final class CappedCopy {
  static final int MOMENTS = 60;
  private static final int IDS_A_MOMENT = 100;
  private static final int OPTIONS = 200;
  private static final int NEEDS = 20;

  /** JSON spends up to six bytes on a character, so this many stay within the file's limit. */
  private static final int MOST_CHARACTERS = 4_000_000;

  private record Caps(int block, int moments, int idsAtFault, int program) {}

  private static final Caps USUAL = new Caps(Text.BLOCK, MOMENTS, 1000, 20_000);
  private static final Caps TIGHT = new Caps(Text.LINE, 10, 100, 0);

  private final Redactor redactor;
  private final UnaryOperator<String> filter;
  private final Caps caps;
  private final Map<String, Reproduction> programs = new HashMap<>();

  private CappedCopy(Redactor redactor, UnaryOperator<String> filter, Caps caps) {
    this.redactor = redactor;
    this.filter = filter;
    this.caps = caps;
  }

  static Report of(Report report, Redactor redactor, UnaryOperator<String> filter) {
    Report copy = new CappedCopy(redactor, filter, USUAL).report(report);
    return copy.toString().length() <= MOST_CHARACTERS
        ? copy
        : new CappedCopy(redactor, filter, TIGHT).report(report);
  }

  private Report report(Report report) {
    Problem problem = report.problem();
    return new Report(
        report.catalogueVersion(),
        subject(report.subject()),
        report.environment(),
        report.startedAt(),
        report.seed(),
        report.profile(),
        report.strict(),
        report.effort(),
        problem == null
            ? null
            : new Problem(
                problem.party(), block(problem.message()), optional(problem.stackTrace())),
        report.rules().stream().map(this::rule).toList(),
        report.scope(),
        report.unusedWaivers().stream().map(id -> name(id, Text.LINE)).toList(),
        reach(report.reach()),
        situations(report.situations()));
  }

  /** A fixture's operations give their names to situations. */
  private static @Nullable Situations situations(@Nullable Situations all) {
    return all == null
        ? null
        : new Situations(
            all.possible(), all.missing().stream().map(each -> name(each, Text.LINE)).toList());
  }

  private @Nullable Reach reach(@Nullable Reach reach) {
    return reach == null
        ? null
        : new Reach(
            reach.lines(),
            reach.linesReached(),
            reach.branches(),
            reach.branchesReached(),
            reach.unreached(),
            optional(reach.remark()));
  }

  private Map<String, String> options(Map<String, String> given) {
    Map<String, String> options = new TreeMap<>();
    // Keys are spelled out: a newer Jackson cannot read half a surrogate pair in a field name.
    redactor.options(given).entrySet().stream()
        .limit(OPTIONS)
        .forEach(e -> options.put(Text.line(e.getKey()), line(e.getValue())));
    return options;
  }

  private @Nullable Connector connector(@Nullable Connector connector) {
    return connector == null
        ? null
        : new Connector(
            name(connector.className(), Text.LINE),
            connector.jar() == null ? null : name(connector.jar(), Text.LINE),
            connector.version() == null ? null : name(connector.version(), Text.LINE),
            options(connector.options()));
  }

  private Subject subject(Subject subject) {
    return new Subject(
        name(subject.name(), Text.LINE),
        name(subject.className(), Text.LINE),
        subject.optionSet() == null ? null : name(subject.optionSet(), Text.LINE),
        options(subject.options()),
        subject.api(),
        subject.readOnly(),
        subject.atLeastOnce(),
        subject.module(),
        connector(subject.connector()));
  }

  private RuleResult rule(RuleResult rule) {
    Counterexample example = rule.counterexample();
    return new RuleResult(
        rule.id(),
        rule.status(),
        rule.observations(),
        rule.millis(),
        message(rule.message(), example),
        optional(rule.waiver()),
        rule.blockedBy(),
        example == null ? null : counterexample(example),
        rule.faults().stream().map(this::fault).toList());
  }

  private Fault fault(Fault fault) {
    return new Fault(
        fault.id(),
        message(fault.message(), fault.counterexample()),
        fault.needs().stream().limit(NEEDS).map(this::line).toList(),
        fault.rate() == null ? null : line(fault.rate()),
        optional(fault.cause()),
        optional(fault.cure()),
        optional(fault.waiver()),
        counterexample(fault.counterexample()),
        fault.scenario() == null ? null : name(fault.scenario(), Text.BLOCK),
        reproduction(fault.reproduction()));
  }

  /** A program that is cut or masked no longer runs, so it stays whole or goes. */
  private @Nullable Reproduction reproduction(@Nullable Reproduction program) {
    boolean stays =
        program != null
            && program.source().length() <= caps.program()
            && !redactor.findsASecretIn(program.source())
            // One file cannot hold the programs of two faults.
            && programs.computeIfAbsent(program.file(), any -> program).equals(program);
    return stays ? program : null;
  }

  private String message(String message, @Nullable Counterexample example) {
    String cuts =
        example == null
            ? ""
            : cutNote(example.missingIds(), "missing") + cutNote(example.extraIds(), "extra");
    return Text.cap(clean(message), caps.block() - cuts.length()) + cuts;
  }

  private String cutNote(List<Long> ids, String kind) {
    return ids.size() <= caps.idsAtFault()
        ? ""
        : "\nOnly %s of the %s %s ids are listed.".formatted(caps.idsAtFault(), ids.size(), kind);
  }

  private Counterexample counterexample(Counterexample example) {
    // Only the ids that stay listed count, so that a second copy cuts nothing more.
    Set<Long> atFault = new HashSet<>(listed(example.missingIds()));
    atFault.addAll(listed(example.extraIds()));
    example.timeline().forEach(moment -> atFault.addAll(listed(moment.missingIds())));
    return new Counterexample(
        example.originalSteps(),
        example.steps(),
        ShortTimeline.of(example.timeline(), atFault, caps.moments()).stream()
            .map(moment -> moment(moment, atFault))
            .toList(),
        listed(example.missingIds()),
        listed(example.extraIds()),
        example.sparkMakesTheseCalls(),
        optional(example.inRealQuery()),
        example.relatedRules(),
        optional(example.stackTrace()),
        example.replayFile(),
        name(example.rerun(), Text.BLOCK));
  }

  private Moment moment(Moment moment, Set<Long> atFault) {
    List<Long> ids = requireNonNullElse(moment.ids(), List.of());
    List<Long> kept = kept(ids, atFault);
    return new Moment(
        moment.step(),
        moment.kind(),
        line(moment.text()),
        moment.ids() == null ? null : kept,
        moment.moreIds() + ids.size() - kept.size(),
        moment.failing(),
        listed(moment.missingIds()));
  }

  /** The ids at fault have room of their own, so that the others cannot crowd them out. */
  private List<Long> kept(List<Long> ids, Set<Long> atFault) {
    List<Long> kept = new ArrayList<>();
    int wrong = 0;
    int others = 0;
    for (Long id : ids) {
      if (atFault.contains(id) ? wrong++ < caps.idsAtFault() : others++ < IDS_A_MOMENT) {
        kept.add(id);
      }
    }
    return kept;
  }

  private List<Long> listed(List<Long> ids) {
    return ids.subList(0, Math.min(ids.size(), caps.idsAtFault()));
  }

  /**
   * Folders, baselines and commands rest on the subject's names, so a name that happens to equal a
   * password stays. To mask it would also give the password away.
   */
  private static String name(String text, int limit) {
    return Text.cap(SecretShapes.mask(text), limit);
  }

  private String clean(String text) {
    return filter.apply(redactor.text(text));
  }

  private String line(String text) {
    return Text.cap(clean(text), Text.LINE);
  }

  private String block(String text) {
    return Text.cap(clean(text), caps.block());
  }

  private @Nullable String optional(@Nullable String text) {
    return text == null ? null : block(text);
  }
}
