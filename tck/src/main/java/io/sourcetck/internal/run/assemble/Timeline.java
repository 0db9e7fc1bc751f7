package io.sourcetck.internal.run.assemble;

import static java.util.stream.Collectors.toSet;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Evaluation;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.Changed;
import io.sourcetck.internal.trace.Event.ChangesRead;
import io.sourcetck.internal.trace.Event.Committed;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.InitialOffsetGiven;
import io.sourcetck.internal.trace.Event.Limited;
import io.sourcetck.internal.trace.Event.Measured;
import io.sourcetck.internal.trace.Event.MovedToAnotherNode;
import io.sourcetck.internal.trace.Event.NeighbourRan;
import io.sourcetck.internal.trace.Event.OffsetsSerialized;
import io.sourcetck.internal.trace.Event.Polled;
import io.sourcetck.internal.trace.Event.Requested;
import io.sourcetck.internal.trace.Event.RolledBack;
import io.sourcetck.internal.trace.Event.SchemaReported;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.WaitRanOut;
import io.sourcetck.internal.trace.Event.WriteBegan;
import io.sourcetck.internal.trace.PolledOffset;
import io.sourcetck.internal.trace.Rows;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.report.Moment;
import io.sourcetck.report.Moment.Kind;
import io.sourcetck.report.internal.Ids;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells the evidence for an anomaly as the lines of a counterexample. */
final class Timeline {
  private final Trace evidence;
  private final Anomaly anomaly;
  private final int lackingRead;
  private final List<Moment> lines = new ArrayList<>();
  private int at;

  private Timeline(Anomaly anomaly) {
    this.evidence = anomaly.evidence();
    this.anomaly = anomaly;
    this.lackingRead = lackingRead(evidence, anomaly);
  }

  /** Each step has a line, also one that called nothing. */
  static List<Moment> of(Anomaly anomaly) {
    List<Moment> lines = new ArrayList<>(ofItsEvents(anomaly));
    Set<Integer> told = lines.stream().map(Moment::step).collect(toSet());
    List<Step> steps = anomaly.history().steps();
    for (int step = 1; step <= steps.size(); step++) {
      if (!told.contains(step)) {
        String text = Remarks.onASilent(steps.get(step - 1), anomaly.showsCalls());
        lines.add(new Moment(step, Kind.NOTE, text, null, 0, false, List.of()));
      }
    }
    lines.sort(Comparator.comparingInt(Moment::step));
    return lines;
  }

  private static List<Moment> ofItsEvents(Anomaly anomaly) {
    Timeline timeline = new Timeline(anomaly);
    for (; timeline.at < timeline.evidence.size(); timeline.at++) {
      timeline.tell(timeline.evidence.event(timeline.at));
    }
    return timeline.lines;
  }

  /** The read that should have held the missing rows, or -1 if none is to blame. */
  private static int lackingRead(Trace evidence, Anomaly anomaly) {
    Set<Long> missing = Set.copyOf(anomaly.missing());
    return IntStream.range(0, evidence.size())
        .filter(
            at ->
                !missing.isEmpty()
                    && (evidence.event(at) instanceof Delivered
                        ? at == anomaly.at()
                        : evidence.event(at) instanceof Evaluated read
                            && anomaly.ranges().stream()
                                .limit(1)
                                .anyMatch(read.range()::hasBoundsOf)
                            && Collections.disjoint(missing, read.rows().ids())))
        .max()
        .orElse(-1);
  }

  /** A loss shows only when the drain ends, but it happened at the read. */
  private boolean isFailing() {
    boolean shownLater = lackingRead >= 0 && evidence.event(anomaly.at()) instanceof DrainEnded;
    // What a changelog's rows say of their commits is recorded right after the read.
    int shownAt =
        evidence.event(anomaly.at()) instanceof ChangesRead ? anomaly.at() - 1 : anomaly.at();
    return at == (shownLater ? lackingRead : shownAt);
  }

  /** Whether the request and the run of its frame are told as one read. */
  private boolean runsAtOnce(Requested request, int requestedAt) {
    return request.evaluation() != Evaluation.PARTLY
        && request.evaluation() != Evaluation.TOGETHER
        && requestedAt != anomaly.at()
        && evidence
            .after(requestedAt)
            .all(Event.class)
            .filter(event -> !(event instanceof SchemaReported || event instanceof Measured))
            .limit(1)
            .anyMatch(next -> next instanceof Evaluated read && read.frame() == request.frame());
  }

  private String describe(Evaluated read) {
    Trace past = evidence.upTo(at - 1);
    boolean twins =
        past.all(Requested.class)
            .anyMatch(
                request ->
                    request.frame() == read.frame() && request.evaluation() == Evaluation.TOGETHER);
    if (twins) {
      return "one of the two reads " + read.range();
    } else if (past.all(Evaluated.class).anyMatch(earlier -> earlier.frame() == read.frame())) {
      return "run the same frame of " + read.range() + " again";
    }
    int requestedAt =
        IntStream.range(0, at)
            .filter(
                i -> past.event(i) instanceof Requested request && request.frame() == read.frame())
            .max()
            .orElseThrow();
    Requested request = (Requested) past.event(requestedAt);
    return runsAtOnce(request, requestedAt)
        ? "read " + describe(request, requestedAt)
        : "run the frame of " + read.range();
  }

  private String describe(Requested request, int requestedAt) {
    // After a restart the request is a new one as a matter of course.
    boolean again =
        evidence
            .upTo(requestedAt - 1)
            .all(Requested.class)
            .anyMatch(
                earlier ->
                    earlier.range().hasBoundsOf(request.range())
                        && instanceAt(earlier) == instanceAt(request));
    String call = evidence.isV2() ? "planInputPartitions" : "getBatch";
    return request.range()
        + (again ? " with a second " + call : "")
        + (request.rewritten().isEmpty()
            ? ""
            : ", spelled " + String.join(" and ", request.rewritten()));
  }

  private String describe(Appended append) {
    return evidence
        .all(WriteBegan.class)
        .filter(write -> write.firstId() == append.firstId())
        .findFirst()
        .map(write -> write.transaction() ? "commit the transaction with" : "it has appended")
        .orElse("append");
  }

  private long instanceAt(Requested request) {
    return evidence
        .all(Event.class)
        .takeWhile(event -> !event.equals(request))
        .filter(event -> event instanceof Starting || event instanceof MovedToAnotherNode)
        .count();
  }

  private void tell(Event event) {
    if (event instanceof Appended append) {
      add(Kind.APPEND, describe(append), append.ids());
    } else if (event instanceof WriteBegan write) {
      add(
          Kind.APPEND,
          write.transaction() ? "begin a transaction with" : "another thread begins to append",
          write.ids());
    } else if (event instanceof Changed change) {
      String text =
          change.deletes() ? "delete %s; a row that shows this counts as" : "update %s to";
      add(Kind.APPEND, text.formatted(change.id()), List.of(change.changeId()));
    } else if (event instanceof RolledBack givenUp) {
      add(Kind.APPEND, "roll back the transaction with", givenUp.write().ids());
    } else if (event instanceof Polled poll) {
      PolledOffset offset = poll.offset();
      add(
          Kind.OFFSET,
          "poll -> "
              + (offset == null
                  ? "None"
                  : offset.label() + (poll.moved() ? " = " + offset.json() : " again")));
    } else if (event instanceof Requested request) {
      if (!runsAtOnce(request, at)) {
        add(Kind.BATCH, "request " + describe(request, at) + fate(request.evaluation()));
      }
    } else if (event instanceof Evaluated read) {
      addRows(describe(read), read.rows());
    } else if (event instanceof Delivered batch) {
      addRows("sink gets batch " + batch.batchId(), batch.rows());
    } else if (event instanceof Committed commit) {
      add(Kind.COMMIT, "commit " + commit.offset().label(commit.spelling()));
    } else if (event instanceof Starting start) {
      String what = (anomaly.showsCalls() ? "create source " : "start query ") + start.instance();
      add(
          Kind.RESTART,
          start.options().isEmpty() ? what : what + " with " + new TreeMap<>(start.options()));
    } else if (event instanceof Stopped stop) {
      add(Kind.RESTART, ((stop.crash() ? "crash " : "stop ") + stop.where()).strip());
    } else if (event instanceof StoreChanged change) {
      add(
          Kind.STORE,
          change.action().name().toLowerCase(Locale.ROOT).replace('_', ' '),
          change.ids().isEmpty() ? null : change.ids());
    } else {
      remarkOn(event).ifPresent(text -> add(Kind.NOTE, text));
      if (event instanceof NeighbourRan ran && at == anomaly.at()) {
        tellOfTheSecondSource(ran);
      }
    }
  }

  /** The anomaly names that source's own offsets and ranges. */
  private void tellOfTheSecondSource(NeighbourRan ran) {
    Anomaly there = anomaly.onSecondStore();
    for (Moment line : there == null ? List.<Moment>of() : ofItsEvents(there)) {
      lines.add(
          new Moment(
              evidence.entries().get(at).step(),
              line.kind(),
              (ran.sameStore() ? "second query: " : "second source: ") + line.text(),
              line.ids(),
              0,
              false,
              line.missingIds()));
    }
  }

  private static String fate(Evaluation evaluation) {
    return switch (evaluation) {
      case NOW, TWICE, SLICED -> "";
      case TOGETHER -> ", for two tasks a partition that run at once";
      case NEVER -> ", and do not run it";
      case LATE -> ", to run later";
      case PARTLY -> ", and give its tasks up after one row";
    };
  }

  private Optional<String> remarkOn(Event event) {
    if (event instanceof Failed failed) {
      // The exception that is the fault is told once, in the fault's message.
      String message = failed.failure().message();
      return Optional.of(
          (failed.range() == null ? "" : failed.range() + ": ")
              + (at == anomaly.at() ? message.replaceFirst("(?s) threw .*", " throws") : message));
    } else if ((event instanceof DrainEnded || event instanceof WaitRanOut) && at == anomaly.at()) {
      return Optional.of("give up waiting for " + Ids.format(anomaly.missing()));
    } else if (event instanceof InitialOffsetGiven given
        && anomaly.symptom() == Symptom.INITIAL_OFFSET_CHANGED) {
      return Optional.of("initialOffset() -> " + given.json());
    } else if (event instanceof Limited limited) {
      return Optional.of("its read limit is " + limited.limit());
    } else if (event instanceof NeighbourRan ran) {
      return Optional.of(
          (ran.stopped() ? "drain and stop" : "drain")
              + (ran.sameStore()
                  ? " a second query on this store"
                  : " a second source on a second store"));
    } else if (event instanceof OffsetsSerialized) {
      return Optional.of("pass the offsets so far only as serialized ones");
    } else if (event instanceof MovedToAnotherNode) {
      return Optional.of("create the source in another JVM");

    } else if (event instanceof Measured measured && isFailing()) {
      return Optional.of(measured.what() + " is " + measured.actual());
    }
    return event instanceof SchemaReported && isFailing()
        ? Optional.of("schema()")
        : Remarks.on(event);
  }

  private void addRows(String text, Rows rows) {
    if (rows.forbiddenNull() != null) {
      add(Kind.BATCH, text);
    } else if (evidence.readOnly()) {
      add(Kind.BATCH, text + " -> " + rows.prints().size() + " rows");
    } else {
      add(Kind.BATCH, text, rows.ids().stream().sorted().toList());
    }
  }

  private void add(Kind kind, String text) {
    add(kind, text, null);
  }

  /** How often a wait polls depends on the machine, so a repeated poll is told once. */
  private void add(Kind kind, String text, @Nullable List<Long> ids) {
    Moment line =
        new Moment(
            evidence.entries().get(at).step(),
            kind,
            text,
            ids,
            0,
            isFailing(),
            at == lackingRead ? anomaly.missing() : List.of());
    if (kind != Kind.OFFSET || lines.isEmpty() || !lines.get(lines.size() - 1).equals(line)) {
      lines.add(line);
    }
  }
}
