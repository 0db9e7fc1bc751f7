package io.sourcetck.report.internal;

import io.sourcetck.report.Effort;
import io.sourcetck.report.Problem;
import io.sourcetck.report.Status;
import java.util.List;
import java.util.Optional;

/** What a report's words and signs mean, for a reader who has no manual at hand. */
final class Glossary {
  static final String NOTE =
      "A note is something that the run saw and that may do harm, but that the kit does not count as a fault. It fails only a strict run.";

  static final String UNTRIED =
      "A rule that was not tried has neither passed nor failed: the source may still break it.";

  /** For the lines of a timeline, in any format. */
  static final List<Fact> TIMELINE =
      List.of(
          new Fact(
              "A history",
              "What the kit did to the store and the source, in numbered steps. Each row has a number of its own."),
          new Fact(
              "poll -> A = 2",
              "The source is asked for its latest offset, and gives 2. From then on that offset is called A."),
          new Fact(
              "read (A, B]",
              "The batch after offset A, up to and including B, and then the rows that it held. None is the start of the stream."),
          new Fact(
              "serialized A",
              "Offset A as Spark reads it back from the offset log, and not the source's own object."),
          new Fact("commit A", "The source is told that all up to offset A is done with."),
          new Fact(
              "create source 2",
              "A restart: a second instance of the source gets the same checkpoint. In a real query this is \"start query 2\"."));

  private Glossary() {}

  /** Says what a note is, if the report has one. */
  static Optional<String> notes(RunRecord report) {
    long count = report.rules().stream().filter(rule -> rule.status() == Status.NOTED).count();
    return count == 0
        ? Optional.empty()
        : Optional.of(Text.count(count, "rule has", "rules have") + " a note. " + NOTE);
  }

  /** How far a run came that a problem cut short, and what that means for the rest. */
  static Optional<String> earlyEnd(RunRecord report) {
    Effort effort = report.effort();
    Problem problem = report.problem();
    if (problem == null || effort.histories() >= effort.plannedHistories()) {
      return Optional.empty();
    }
    String why =
        switch (problem.party()) {
          case FIXTURE -> "the fixture, which writes to the store, failed";
          case SETUP -> "the set-up did not let it go on";
          case KIT -> "the kit itself failed";
          case UNFINISHED -> "it ran out of time, or was ended";
        };
    return Optional.of(
        "The run stopped after %s of %s, because %s. What it did not play is not judged."
            .formatted(
                effort.histories(),
                Text.count(effort.plannedHistories(), "history", "histories"),
                why));
  }
}
