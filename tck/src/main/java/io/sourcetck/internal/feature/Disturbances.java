package io.sourcetck.internal.feature;

import static io.sourcetck.internal.feature.Feature.feature;
import static io.sourcetck.internal.plan.Step.Action.DRAIN;
import static io.sourcetck.internal.plan.Step.Action.END_TROUBLE;
import static io.sourcetck.internal.plan.Step.Action.POLL;
import static io.sourcetck.internal.plan.Step.Action.WATCH_CONNECTIONS;
import static io.sourcetck.internal.plan.Step.Action.WATCH_FILE_CALLS;
import static io.sourcetck.internal.plan.Steps.BATCH;
import static io.sourcetck.internal.plan.Steps.COMMIT_AND_BATCH;
import static io.sourcetck.internal.plan.Steps.READ;
import static io.sourcetck.internal.plan.Steps.RESTART_AND_REPLAY;
import static io.sourcetck.internal.plan.Steps.STOP;
import static io.sourcetck.internal.plan.Steps.append;
import static io.sourcetck.internal.plan.Steps.direct;
import static io.sourcetck.internal.plan.Steps.join;
import static io.sourcetck.internal.plan.Steps.steps;
import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.check.Family;
import io.sourcetck.internal.check.Harm;
import io.sourcetck.internal.check.Rule;
import io.sourcetck.internal.compose.Choice;
import io.sourcetck.internal.compose.Dimension;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Step;
import io.sourcetck.internal.plan.Step.Disturb;
import io.sourcetck.internal.plan.Trouble;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.Struck;
import io.sourcetck.internal.trace.Event.Watched;
import io.sourcetck.internal.trace.Opening;
import io.sourcetck.internal.trace.Trace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The kit's own trouble on the way to the store. One history lists the calls that could meet it,
 * and each of them then meets it in a history of its own.
 */
public final class Disturbances {
  private static final String CURE_FOR_A_SWALLOWED_FAILURE =
      "Let the failure reach Spark with the source's state unchanged. Spark retries the task or the batch.";

  private static final String LOSES_ITS_PLACE =
      "The call fails as it should, but leaves the source at another position than before.";
  private static final String CURE_FOR_A_LOST_PLACE =
      "Change lasting state only once the call has succeeded.";

  /** More calls go to the store than to the metadata, for which the profiles give the count. */
  private static final int CALLS_FOR_EACH_WRITE = 3;

  /** The troubles that a source is most likely to take for an answer come first. */
  private static final List<Trouble> LIKELIEST_FIRST =
      List.of(
          Trouble.CLOSED_REPLY,
          Trouble.RESET_REPLY,
          Trouble.CLOSED_REQUEST,
          Trouble.STALLED_REPLY,
          Trouble.RESET_REQUEST,
          Trouble.STALLED_REQUEST);

  /** A call of Hadoop's file system throws. */
  public static final Feature FAILED_IO =
      disturbance(
              "failed-io",
              "a file call that fails",
              trouble -> trouble.route() == Capability.FILE_CALLS && trouble != Trouble.SHORT_READS,
              WATCH_FILE_CALLS)
          .withRule(Rule.IO_FAILURE_IS_EXACT_OR_FAILS)
          .examples(watching("each file call fails in turn", WATCH_FILE_CALLS))
          .following(
              (trace, most) ->
                  atEachCall(trace, WATCH_FILE_CALLS, most, Disturbances::newSitesFirst))
          .composedAs(
              mishap(
                  "a-failed-file-call",
                  Capability.FILE_CALLS,
                  Trouble.FAILED_OPEN,
                  Trouble.FAILED_READ))
          .unwitnessedIf("No call of the source went through Hadoop to the fixture's folder.")
          .cause(Disturbances::losesItsPlaceInAFailedCall, LOSES_ITS_PLACE)
          .cure(CURE_FOR_A_LOST_PLACE)
          .cause(
              Family.LOST_ROWS,
              "The source swallows an IOException, and passes over records where it should fail and read them later.")
          .cure(CURE_FOR_A_SWALLOWED_FAILURE)
          .causeOfWrongRows(
              "The source swallows an IOException, and goes on from a position that is not its own.")
          .cure(CURE_FOR_A_SWALLOWED_FAILURE)
          .build();

  /** A stream returns fewer bytes than it was asked for, as its contract allows. */
  public static final Feature SHORT_READS =
      disturbance(
              "short-reads",
              "reads that return fewer bytes than were asked for",
              Trouble.SHORT_READS::equals,
              null)
          .withRule(Rule.IO_FAILURE_IS_EXACT_OR_FAILS)
          // spotless:off
          .examples(
              direct("short reads", append(40), new Disturb(Trouble.SHORT_READS, 0), BATCH, append(40), new Disturb(Trouble.SHORT_READS, 0), BATCH, append(1), DRAIN))
          // spotless:on
          .causeOfWrongRows(
              "The source takes one read() of a stream for all the bytes that it asked for.")
          .cure("Use readFully() or readAllBytes(), or read again until the stream returns -1.")
          .build();

  /** The relay cuts or stalls a connection. Its refusals are plain outages. */
  public static final Feature BROKEN_CONNECTION =
      disturbance(
              "broken-connection",
              "a connection that is cut or stalls",
              LIKELIEST_FIRST::contains,
              WATCH_CONNECTIONS)
          .withRule(Rule.OUTAGE_IS_EXACT_OR_FAILS)
          .examples(watching("each request breaks in turn", WATCH_CONNECTIONS))
          .following(
              (trace, most) ->
                  atEachCall(trace, WATCH_CONNECTIONS, most, Disturbances::lastRequestsFirst))
          .composedAs(
              mishap(
                  "a-cut-connection",
                  Capability.RELAY,
                  Trouble.CLOSED_REPLY,
                  Trouble.RESET_REPLY,
                  Trouble.RESET_REQUEST))
          .cause(Disturbances::losesItsPlaceInAFailedCall, LOSES_ITS_PLACE)
          .cure(CURE_FOR_A_LOST_PLACE)
          .cause(
              (anomaly, needs) ->
                  anomaly.harm() == Harm.WRONG_ROWS
                      && struckBy(anomaly.past(), Trouble.CLOSED_REPLY::equals),
              "The source takes the end of a cut reply for the end of its range, or of the answer.")
          .cure(
              "Check that each reply is whole, by its length or its end mark, and throw if it is not.")
          .causeOfWrongRows(
              "The source swallows a failure of its connection, and goes on as if it had the whole answer.")
          .cure(CURE_FOR_A_SWALLOWED_FAILURE)
          .build();

  private Disturbances() {}

  private static FeatureBuilder disturbance(
      String id, String phrase, Predicate<Trouble> isOne, @Nullable Step watch) {
    return feature(id, phrase)
        .shownBy(Struck.class, struck -> isOne.test(struck.trouble()))
        .removedBy(
            history ->
                history.dropping(
                    step ->
                        step == watch
                            || (step instanceof Disturb disturb && isOne.test(disturb.trouble()))));
  }

  /** A failure that reached Spark was not swallowed. */
  private static boolean losesItsPlaceInAFailedCall(Anomaly anomaly, List<Feature> needs) {
    Trace past = anomaly.past();
    return anomaly.harm() == Harm.WRONG_ROWS
        && past.after(past.lastIndexOf(Struck.class::isInstance)).has(Failed.class);
  }

  private static boolean struckBy(Trace trace, Predicate<Trouble> isOne) {
    return trace.all(Struck.class).map(Struck::trouble).anyMatch(isOne);
  }

  /** A source that gets through the trouble has one more batch in the same instance. */
  private static Choice mishap(String id, Capability route, Trouble... troubles) {
    return Choice.of(
            Dimension.MISHAP,
            id,
            round ->
                round.has(
                    event ->
                        event instanceof Struck struck
                            && struck.trouble().route() == route
                            && struck.trouble() != Trouble.REFUSED))
        .by(
            Stream.of(troubles)
                .map(
                    trouble ->
                        steps(
                            BATCH,
                            append(2),
                            POLL,
                            new Disturb(trouble, 1),
                            READ,
                            END_TROUBLE,
                            BATCH,
                            STOP))
                .toList());
  }

  /** A first start, a later batch with a commit, and a replay. Replies are long enough to cut. */
  private static History watching(String name, Step watch) {
    return direct(
            name,
            watch,
            append(6),
            append(6),
            BATCH,
            append(12),
            COMMIT_AND_BATCH,
            RESTART_AND_REPLAY)
        .withoutLookingBack();
  }

  private static List<History> atEachCall(
      Trace trace, Step watch, int most, Function<List<Target>, Comparator<Target>> order) {
    History watched = trace.history();
    if (!watched.steps().contains(watch)) {
      return List.of();
    }
    List<Target> targets =
        trace.entries().stream()
            .flatMap(
                entry ->
                    entry.event() instanceof Watched calls
                        ? calls.openings().stream().map(call -> new Target(entry.step(), call))
                        : Stream.empty())
            .filter(target -> target.call.trouble() != Trouble.SHORT_READS)
            .filter(target -> !(watched.steps().get(target.step - 1) instanceof Step.Append))
            .toList();
    int firstStep = targets.stream().mapToInt(Target::step).min().orElse(0);
    return targets.stream()
        // Each stall takes seconds.
        .filter(target -> !target.call.trouble().isAStall() || target.step == firstStep)
        .sorted(order.apply(targets))
        .limit((long) CALLS_FOR_EACH_WRITE * most)
        .map(target -> target.in(watched).dropping(watch))
        .toList();
  }

  /** A loop over files calls from one place, so each place comes once before any comes twice. */
  private static Comparator<Target> newSitesFirst(List<Target> all) {
    Map<Target, Integer> turns = new HashMap<>();
    Map<List<Object>, Integer> counts = new HashMap<>();
    all.forEach(
        target ->
            turns.put(
                target,
                counts.merge(List.of(target.call.trouble(), target.call.site()), 1, Integer::sum)));
    return Comparator.<Target>comparingInt(target -> requireNonNull(turns.get(target)))
        .thenComparing(target -> target.call.trouble() == Trouble.FAILED_STATUS);
  }

  /** The records come last in a batch, after greetings and polls. */
  private static Comparator<Target> lastRequestsFirst(List<Target> all) {
    return Comparator.comparingLong(
        target ->
            LIKELIEST_FIRST.indexOf(target.call.trouble())
                + all.stream()
                    .filter(other -> other.call.trouble() == target.call.trouble())
                    .filter(
                        other ->
                            other.step < target.step
                                || (other.step == target.step
                                    && other.call.nth() > target.call.nth()))
                    .count());
  }

  /** One call of one step, counted from 1. */
  private record Target(int step, Opening call) {
    History in(History watched) {
      return new History(
          "%s: %s %s of step %s"
              .formatted(
                  watched.name(),
                  call.trouble().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                  call.nth(),
                  step),
          watched.mode(),
          join(
              watched.steps().subList(0, step - 1),
              steps(
                  new Disturb(call.trouble(), call.nth()),
                  watched.steps().get(step - 1),
                  END_TROUBLE,
                  append(1),
                  DRAIN)));
    }
  }
}
