package io.sourcetck.report;

import static io.sourcetck.report.Moment.Kind.APPEND;
import static io.sourcetck.report.Moment.Kind.BATCH;
import static io.sourcetck.report.Moment.Kind.COMMIT;
import static io.sourcetck.report.Moment.Kind.NOTE;
import static io.sourcetck.report.Moment.Kind.OFFSET;
import static io.sourcetck.report.Moment.Kind.RESTART;
import static io.sourcetck.report.Samples.ids;

import java.util.List;
import java.util.stream.Stream;

/** Made-up faults, and rule results that hold them as the kit's do. */
public final class SampleFaults {
  public static final String COMMITS = "commit-bounds";
  public static final String LIMITS = "limit-changes-only-size";
  public static final String CUT_SHORT = "2 drains were cut short by the profile's budget.";
  public static final String NEVER_SPLIT =
      "The limit never split a backlog.\nCheck the spelling of maxRows.";

  /** Happens in Spark, and has a cause. */
  public static final Fault LOST =
      new Fault(
          "commit-bounds/lost-rows/commit",
          "(A, B] lacks row 2 after commit A.",
          List.of("a commit"),
          null,
          "Row 2 was gone after the commit of A, which does not cover it.",
          "Discard only records at or below the committed offset.",
          null,
          example(
              "lost",
              List.of(
                  new Moment(1, APPEND, "append", ids(1, 1), 0, false, List.of()),
                  new Moment(2, OFFSET, "poll -> A = 1", null, 0, false, List.of()),
                  new Moment(3, APPEND, "append", ids(2, 3), 0, false, List.of()),
                  new Moment(4, COMMIT, "commit A", null, 0, false, List.of()),
                  new Moment(5, BATCH, "read (A, B]", ids(3, 3), 0, false, ids(2, 2)),
                  new Moment(6, NOTE, "give up waiting", null, 0, true, List.of())),
              ids(2, 2),
              List.of(),
              true,
              "row 2 never reaches the sink",
              null),
          null,
          null);

  /** Comes and goes, only in a sequence that Spark does not make, and has no known cause. */
  public static final Fault THREW =
      new Fault(
          "commit-bounds/threw-NullPointerException-in-Log$Reader.open/commit-restart",
          "getBatch threw java.lang.NullPointerException: no segment",
          List.of("a commit", "a restart"),
          "3 of 20 replays",
          null,
          null,
          null,
          example(
              "threw",
              List.of(
                  new Moment(1, RESTART, "crash", null, 0, false, List.of()),
                  new Moment(2, BATCH, "request (A, A]", null, 0, true, List.of())),
              List.of(),
              List.of(),
              false,
              null,
              "java.lang.NullPointerException: no segment\n\tat Log$Reader.open(Log.java:7)"),
          null,
          null);

  /** Under an earlier rule than the others, in a sequence that Spark does not make. */
  public static final Fault REPEATED =
      repeated(
          example(
              "repeated",
              List.of(
                  new Moment(1, APPEND, "append", ids(1, 2), 0, false, List.of()),
                  new Moment(2, BATCH, "read (None, B]", List.of(1L, 2L, 2L), 0, true, List.of())),
              List.of(),
              ids(2, 2),
              false,
              null,
              null));

  private SampleFaults() {}

  /** Three faults under two rules, two untried areas and a limit of the run. */
  public static Samples several() {
    return Samples.passing()
        .with(broken(REPEATED))
        .with(broken(LOST, THREW))
        .with(Samples.result(LIMITS, Status.NOT_APPLICABLE, 0, NEVER_SPLIT))
        .with(Samples.result("offset-covers-available", Status.PASSED, 9, CUT_SHORT));
  }

  public static Samples having(Fault... faults) {
    return Samples.passing().with(broken(faults));
  }

  /** The faults must be of one rule. */
  public static RuleResult broken(Fault... faults) {
    Fault open = Stream.of(faults).filter(fault -> fault.waiver() == null).findFirst().orElse(null);
    return new RuleResult(
        faults[0].id().split("/", -1)[0],
        open == null ? Status.WAIVED : Status.FAILED,
        31,
        250,
        open == null ? "" : open.message(),
        open == null ? faults[0].waiver() : null,
        null,
        open == null ? null : open.counterexample(),
        List.of(faults));
  }

  public static Fault waived(Fault fault) {
    return new Fault(
        fault.id(),
        fault.message(),
        fault.needs(),
        fault.rate(),
        fault.cause(),
        fault.cure(),
        "the vendor knows",
        fault.counterexample(),
        null,
        null);
  }

  public static Fault reproduced(Fault fault, String source) {
    return new Fault(
        fault.id(),
        fault.message(),
        fault.needs(),
        fault.rate(),
        fault.cause(),
        fault.cure(),
        fault.waiver(),
        fault.counterexample(),
        null,
        new Reproduction("Reproduce.java", source));
  }

  public static Fault repeated(Counterexample example) {
    return new Fault(
        "batch-exact-range/repeated-rows",
        "A batch is wrong.",
        List.of(),
        null,
        null,
        null,
        null,
        example,
        null,
        null);
  }

  public static Counterexample example(
      String name,
      List<Moment> timeline,
      List<Long> missing,
      List<Long> extra,
      boolean sparkMakesTheseCalls,
      String inRealQuery,
      String stack) {
    String file = "replay-" + name + ".json";
    return new Counterexample(
        19,
        timeline.size(),
        timeline,
        missing,
        extra,
        sparkMakesTheseCalls,
        inRealQuery,
        List.of(),
        stack,
        file,
        "-Dsourcetck.replay=" + file);
  }
}
