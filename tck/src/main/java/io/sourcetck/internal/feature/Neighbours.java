package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.PROBE_STORE;
import static io.sourcetck.internal.plan.Step.Action.RUN_NEIGHBOUR;
import static io.sourcetck.internal.plan.Step.Action.RUN_SECOND_QUERY;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.reread;
import static io.sourcetck.internal.plan.Steps.steps;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.trace.Event.Measured;
import io.sourcetck.internal.trace.Event.NeighbourRan;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Fact;
import io.sourcetck.internal.trace.Trace;
import java.util.stream.Stream;

/** Other sources of the same kind in the same JVM. */
public final class Neighbours {
  public static final String KEEP_STATE_APART =
      "Keep state in the instance, or key it by store and metadata path.";

  /** A second source reads a store of its own. */
  public static final Feature SECOND_STORE =
      feature("second-store", "a second source on another store")
          .withRule(Rule.INSTANCES_ISOLATED)
          // spotless:off
          .examples(
              direct("two stores", append(2), BATCH, RUN_NEIGHBOUR, append(1), BATCH, reread(1, 1), RESTART_AND_REPLAY, RUN_NEIGHBOUR, append(1), DRAIN))
          // spotless:on
          // Its first ranges are then like those of the history's own source.
          .composedAs(
              Choice.of(
                      Dimension.SET_UP,
                      "second-store",
                      round ->
                          round.whole().all(NeighbourRan.class).anyMatch(ran -> !ran.sameStore()))
                  .by(RUN_NEIGHBOUR))
          .phrases(steps(RUN_NEIGHBOUR, append(1), BATCH, reread(1, 1), RUN_NEIGHBOUR))
          .occurring(
              anomaly ->
                  upTo(anomaly).all(NeighbourRan.class).anyMatch(ran -> !ran.sameStore())
                      || upTo(anomaly)
                          .all(Measured.class)
                          .anyMatch(measured -> measured.fact() == Fact.SOURCES_EQUAL))
          .dropping(RUN_NEIGHBOUR)
          .witnessedBy(trace -> runsWithRows(trace, false))
          // A second source that fails by itself shows only that it was given other records.
          .cause(
              (anomaly, needs) ->
                  anomaly.onSecondStore() == null || anomaly.evidence().has(Starting.class),
              "Sources on different stores share state, since the same history passes without the second source.")
          .cure(KEEP_STATE_APART)
          .build();

  public static final String SECOND_QUERY_ID = "second-query";

  /** Two queries, each with its own checkpoint, read one store at the same time. */
  public static final Feature SECOND_QUERY =
      feature(SECOND_QUERY_ID, "a second query on the same store")
          .withRule(Rule.QUERIES_INDEPENDENT)
          // The first shows whether a second query can expect the records at all.
          // spotless:off
          .examples(
              direct("a later query", append(2), BATCH, PROBE_STORE),
              direct("two queries", append(2), BATCH, RUN_SECOND_QUERY, append(1), RUN_SECOND_QUERY, BATCH, append(2), POLL, RUN_SECOND_QUERY, READ, DRAIN))
          // spotless:on
          // A second query runs only before any commit, so it belongs to a history's beginning.
          .composedAs(
              Choice.of(
                      Dimension.PAST,
                      SECOND_QUERY_ID,
                      round ->
                          round.whole().all(NeighbourRan.class).anyMatch(NeighbourRan::sameStore))
                  .by(
                      Stream.of(POLL, BATCH)
                          .map(
                              first ->
                                  steps(
                                      append(2),
                                      first,
                                      RUN_SECOND_QUERY,
                                      append(1),
                                      RUN_SECOND_QUERY,
                                      READ))
                          .toList()))
          .occurring(
              anomaly -> upTo(anomaly).all(NeighbourRan.class).anyMatch(NeighbourRan::sameStore))
          .dropping(RUN_SECOND_QUERY)
          .witnessedBy(trace -> runsWithRows(trace, true))
          .cause(
              "Two queries on one store share state, since the same history passes without the second query.")
          .cure(
              "Keep a query's state in its instance or under its metadata path, and never under a key that names only the store.")
          .build();

  private Neighbours() {}

  /** The first source's own trace, also where the second shows the anomaly. */
  private static Trace upTo(Anomaly anomaly) {
    return anomaly.trace().upTo(anomaly.at());
  }

  private static long runsWithRows(Trace trace, boolean sameStore) {
    return trace
        .all(NeighbourRan.class)
        .filter(ran -> ran.sameStore() == sameStore && ran.trace().batchesWithRows() > 0)
        .count();
  }
}
