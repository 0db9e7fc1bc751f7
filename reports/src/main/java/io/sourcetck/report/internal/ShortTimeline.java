package io.sourcetck.report.internal;

import io.sourcetck.report.Moment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shortens a long timeline around the moments that show its fault, which always stay. */
final class ShortTimeline {
  private static final int MOMENTS_AFTER_FAILURE = 5;
  private static final int APPENDS_AT_FAULT = 5;
  private static final Pattern OFFSET = Pattern.compile("\\b[A-Z]\\d*\\b");

  private final List<Moment> timeline;
  private final BitSet kept = new BitSet();

  private ShortTimeline(List<Moment> timeline) {
    this.timeline = timeline;
  }

  /** At most {@code limit} lines, unless the failing moments alone need more. */
  static List<Moment> of(List<Moment> timeline, Set<Long> atFault, int limit) {
    return timeline.size() <= limit
        ? timeline
        : new ShortTimeline(timeline).shorten(atFault, limit);
  }

  private List<Moment> shorten(Set<Long> atFault, int limit) {
    places()
        .filter(at -> timeline.get(at).failing() || !timeline.get(at).missingIds().isEmpty())
        .forEach(this::keep);
    for (int at : byImportance(atFault, limit / 4)) {
      BitSet before = (BitSet) kept.clone();
      keep(at);
      if (!kept.equals(before) && withGapsFolded().size() > limit) {
        kept.and(before);
        break;
      }
    }
    return withGapsFolded();
  }

  /** An offset is only a letter without the poll that returned it. */
  private void keep(int at) {
    kept.set(at);
    OFFSET
        .matcher(timeline.get(at).text())
        .results()
        .flatMapToInt(offset -> pollOf(offset.group(), at).stream())
        .forEach(kept::set);
  }

  private OptionalInt pollOf(String offset, int before) {
    String poll = "poll -> " + offset + " = ";
    return IntStream.iterate(before, at -> at >= 0, at -> at - 1)
        .filter(at -> timeline.get(at).text().contains(poll))
        .findFirst();
  }

  /** How the history opens, where the rows at fault came in, and what is nearest to a failure. */
  private List<Integer> byImportance(Set<Long> atFault, int opening) {
    Stream<Integer> appends =
        places().filter(at -> appendsAny(timeline.get(at), atFault)).limit(APPENDS_AT_FAULT);
    Stream<Integer> nearest =
        places()
            .filter(at -> distance(at) < Integer.MAX_VALUE)
            .sorted(Comparator.comparingInt(this::distance));
    return Stream.concat(Stream.concat(places().limit(opening), appends), nearest).toList();
  }

  private static boolean appendsAny(Moment moment, Set<Long> atFault) {
    List<Long> ids = moment.ids();
    return moment.kind() == Moment.Kind.APPEND
        && ids != null
        && ids.stream().anyMatch(atFault::contains);
  }

  /** What leads up to a failure matters, and only a little of what follows it. */
  private int distance(int at) {
    int next = kept.isEmpty() ? timeline.size() : kept.nextSetBit(at);
    int previous = kept.previousSetBit(at);
    boolean follows = previous >= 0 && at - previous <= MOMENTS_AFTER_FAILURE;
    return Math.min(
        next < 0 ? Integer.MAX_VALUE : next - at, follows ? at - previous : Integer.MAX_VALUE);
  }

  private List<Moment> withGapsFolded() {
    List<Moment> lines = new ArrayList<>();
    int at = 0;
    while (at < timeline.size()) {
      int next = kept.nextSetBit(at);
      int gap = (next < 0 ? timeline.size() : next) - at;
      Moment first = timeline.get(at);
      lines.add(
          gap <= 1
              ? first
              : new Moment(
                  first.step(),
                  Moment.Kind.NOTE,
                  gap + " calls left out",
                  null,
                  0,
                  false,
                  List.of()));
      at += Math.max(1, gap);
    }
    return lines;
  }

  private Stream<Integer> places() {
    return IntStream.range(0, timeline.size()).boxed();
  }
}
