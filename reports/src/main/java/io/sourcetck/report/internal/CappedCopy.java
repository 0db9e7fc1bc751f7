package io.sourcetck.report.internal;

import io.sourcetck.report.Counterexample;
import io.sourcetck.report.Moment;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a report with its free text redacted, and its texts and lists short enough that the file
 * stays within the size limit. Rule ids, versions and file names are the kit's own, and stay.
 */
final class CappedCopy {
  static final int MOMENTS = 60;
  static final int IDS_A_MOMENT = 100;
  static final int IDS_A_DIFFERENCE = 1000;
  private static final int OPENING_MOMENTS = 15;
  private static final int MOMENTS_AFTER_FAILURE = 5;
  private static final int OPTIONS = 200;

  private final Redactor redactor;

  CappedCopy(Redactor redactor) {
    this.redactor = redactor;
  }

  Report of(Report report) {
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
        report.rules().stream().map(this::rule).toList());
  }

  private Subject subject(Subject subject) {
    Map<String, String> options = new TreeMap<>();
    // Keys are spelled out: a newer Jackson cannot read half a surrogate pair in a field name.
    redactor.options(subject.options()).entrySet().stream()
        .limit(OPTIONS)
        .forEach(e -> options.put(Text.line(e.getKey()), line(e.getValue())));
    return new Subject(
        line(subject.name()),
        line(subject.className()),
        subject.optionSet() == null ? null : line(subject.optionSet()),
        options,
        subject.api(),
        subject.readOnly());
  }

  private RuleResult rule(RuleResult rule) {
    Counterexample example = rule.counterexample();
    String cuts =
        example == null
            ? ""
            : cutNote(example.missingIds(), "missing") + cutNote(example.extraIds(), "extra");
    return new RuleResult(
        rule.id(),
        rule.status(),
        rule.observations(),
        rule.millis(),
        Text.cap(redactor.text(rule.message()), Text.BLOCK - cuts.length()) + cuts,
        optional(rule.waiver()),
        rule.blockedBy(),
        example == null ? null : counterexample(example));
  }

  private static String cutNote(List<Long> ids, String kind) {
    return ids.size() <= IDS_A_DIFFERENCE
        ? ""
        : "\nOnly %s of the %s %s ids are listed.".formatted(IDS_A_DIFFERENCE, ids.size(), kind);
  }

  private Counterexample counterexample(Counterexample example) {
    return new Counterexample(
        example.originalSteps(),
        example.steps(),
        shorten(example.timeline()).stream().map(this::moment).toList(),
        first(example.missingIds(), IDS_A_DIFFERENCE),
        first(example.extraIds(), IDS_A_DIFFERENCE),
        example.sparkMakesTheseCalls(),
        optional(example.inRealQuery()),
        example.relatedRules(),
        optional(example.stackTrace()),
        example.replayFile(),
        block(example.rerun()));
  }

  /** Keeps how the history opens, and what leads up to its failing moment. */
  private static List<Moment> shorten(List<Moment> timeline) {
    int size = timeline.size();
    if (size <= MOMENTS) {
      return timeline;
    }
    int failing =
        IntStream.range(0, size).filter(i -> timeline.get(i).failing()).findFirst().orElse(size);
    int room = MOMENTS - OPENING_MOMENTS - 2;
    int from =
        Math.max(OPENING_MOMENTS, Math.min(size, failing + 1 + MOMENTS_AFTER_FAILURE) - room);
    List<Moment> kept = new ArrayList<>(timeline.subList(0, OPENING_MOMENTS));
    kept.addAll(leftOut(timeline.subList(OPENING_MOMENTS, from)));
    kept.addAll(timeline.subList(from, from + room));
    kept.addAll(leftOut(timeline.subList(from + room, size)));
    return kept;
  }

  private static List<Moment> leftOut(List<Moment> gap) {
    if (gap.size() <= 1) {
      return gap;
    }
    String text = gap.size() + " calls left out";
    return List.of(new Moment(gap.get(0).step(), Moment.Kind.NOTE, text, null, 0, false));
  }

  private Moment moment(Moment moment) {
    List<Long> ids = moment.ids();
    return new Moment(
        moment.step(),
        moment.kind(),
        line(moment.text()),
        ids == null ? null : first(ids, IDS_A_MOMENT),
        moment.moreIds() + (ids == null ? 0 : Math.max(0, ids.size() - IDS_A_MOMENT)),
        moment.failing());
  }

  private static List<Long> first(List<Long> ids, int limit) {
    return ids.subList(0, Math.min(ids.size(), limit));
  }

  private String line(String text) {
    return Text.cap(redactor.text(text), Text.LINE);
  }

  private String block(String text) {
    return Text.cap(redactor.text(text), Text.BLOCK);
  }

  private @Nullable String optional(@Nullable String text) {
    return text == null ? null : block(text);
  }
}
