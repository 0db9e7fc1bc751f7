package io.sourcetck.internal.diagnose;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.RowDiff;
import io.sourcetck.internal.check.Symptom;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Mode;
import io.sourcetck.internal.plan.QueryTranslation;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/**
 * The same fault, with the same rows, in a real query.
 *
 * @param words what a user sees of it
 * @param seen what the query showed, with its history and its trace
 */
public record QueryProof(String words, Anomaly seen) {

  /** For a history that is a real query's already. */
  static Optional<QueryProof> inItself(Anomaly anomaly) {
    return anomaly.showsCalls()
        ? Optional.empty()
        : Optional.of(new QueryProof("the history above is one", anomaly));
  }

  static Optional<QueryProof> of(
      Anomaly anomaly, Needs needs, Replayer replayer, WaitPolicy.Mode mode) {
    if (!anomaly.showsCalls()) {
      return inItself(anomaly);
    }
    boolean beyondOneQuery = anomaly.history().steps().stream().anyMatch(Mode::isBeyondOneQuery);
    if (beyondOneQuery
        || anomaly.trace().readOnly()
        || anomaly.harm() == Harm.ADVISORY
        || (anomaly.harm() == Harm.NONE_TO_OTHER_CHECKS && anomaly.column() == null)) {
      return Optional.empty();
    }
    List<History> queries = QueryTranslation.inRealQueries(anomaly.history());
    replayer.expect(queries, mode);
    return queries.stream()
        .map(query -> firstEffect(anomaly, replayer.unexplainedIn(replayer.play(query, mode))))
        .flatMap(Optional::stream)
        .findFirst()
        .or(() -> afterAPlainRestart(anomaly, replayer, mode));
  }

  /** A call that Spark never makes may reach the very code that its recovery does. */
  private static Optional<QueryProof> afterAPlainRestart(
      Anomaly anomaly, Replayer replayer, WaitPolicy.Mode mode) {
    if (anomaly.site().isEmpty() || anomaly.sparkMakesTheCalls()) {
      return Optional.empty();
    }
    return QueryTranslation.plainRestarts(anomaly.history()).stream()
        .flatMap(query -> firstEffect(anomaly, replayer.find(query, anomaly, mode)).stream())
        .findFirst();
  }

  private static Optional<QueryProof> firstEffect(Anomaly anomaly, List<Anomaly> inQuery) {
    return inQuery.stream()
        .flatMap(seen -> effect(anomaly, seen).map(words -> new QueryProof(words, seen)).stream())
        .findFirst();
  }

  private static Optional<String> effect(Anomaly anomaly, Anomaly seen) {
    if (!Likeness.fits(anomaly, List.of(), seen)) {
      return Optional.empty();
    } else if (seen.site().isPresent()) {
      return Optional.of(
          anomaly.resembles(seen) && !requireNonNull(seen.failure()).isOfAResult()
              ? "the query fails with the same " + seen.site().get().exception()
              : seen.message());
    } else if (seen.wrongIds().isEmpty()) {
      return Optional.of(seen.message());
    }
    // A wrong offset names no rows itself, so any of the timeline's may be the ones that suffer.
    List<Long> ids =
        anomaly.harm() == Harm.WRONG_ROWS
            ? anomaly.wrongIds()
            : seen.wrongIds().stream().filter(id -> id <= anomaly.evidence().lastId()).toList();
    if (ids.isEmpty() || !new HashSet<>(seen.wrongIds()).containsAll(ids)) {
      return Optional.empty();
    }
    String subject = RowDiff.name(ids);
    return switch (seen.symptom()) {
      case ROWS_LEFT_FOR_LATER -> Optional.of("the query ends without " + subject);
      case ROWS_NEVER_ARRIVE ->
          // Only an offset that has moved past a row shows that it is lost, and not late.
          Optional.of(
              anomaly.symptom() == Symptom.OFFSET_STALLS
                      || anomaly.symptom() == Symptom.ROWS_COME_LATE
                  ? "the sink is still without " + subject + " when the kit stops waiting"
                  : subject
                      + (ids.size() == 1 ? " never reaches the sink" : " never reach the sink"));
      case ROWS_IN_TWO_BATCHES ->
          Optional.of(
              subject + (ids.size() == 1 ? " reaches the sink twice" : " reach the sink twice"));
      default -> Optional.of(seen.message()).filter(message -> seen.wrongIds().equals(ids));
    };
  }
}
