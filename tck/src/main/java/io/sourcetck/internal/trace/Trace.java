package io.sourcetck.internal.trace;

import io.sourcetck.internal.plan.History;
import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Steps;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.AtLeastOnceDeclared;
import io.sourcetck.internal.trace.Event.Changed;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.Evaluated;
import io.sourcetck.internal.trace.Event.HostChanged;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.WriteBegan;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that one history did.
 *
 * @param readOnly whether rows have no known ids
 * @param entries an immutable list, of which the parts of a trace are views
 */
public record Trace(History history, boolean readOnly, List<Entry> entries, Transcript transcript) {

  /** A trace of which no program can be made, as a part of one is. */
  public Trace(History history, boolean readOnly, List<Entry> entries) {
    this(history, readOnly, entries, Transcript.NONE);
  }

  /** For a value that does not know its trace yet. */
  public static final Trace NONE = new Trace(Steps.direct("none"), false, List.of());

  public int size() {
    return entries.size();
  }

  public Event event(int at) {
    return entries.get(at).event();
  }

  /** The events of one type, in order. */
  public <E extends Event> Stream<E> all(Class<E> type) {
    return entries.stream().map(Entry::event).filter(type::isInstance).map(type::cast);
  }

  /** Visits the events of one type, each with its place. */
  public <E extends Event> void each(Class<E> type, ObjIntConsumer<E> action) {
    for (int at = 0; at < size(); at++) {
      if (type.isInstance(event(at))) {
        action.accept(type.cast(event(at)), at);
      }
    }
  }

  /** The trace up to and including an event. */
  public Trace upTo(int at) {
    return new Trace(history, readOnly, entries.subList(0, at + 1));
  }

  /** What happened before the source first saw its store. */
  public Trace beforeTheFirstStart() {
    return upTo(
        (int) all(Event.class).takeWhile(event -> !(event instanceof Starting)).count() - 1);
  }

  /** The trace that follows an event. */
  public Trace after(int at) {
    return new Trace(history, readOnly, entries.subList(at + 1, size()));
  }

  /** The trace that follows the first such event, which is empty if there is none. */
  public Trace afterFirst(Predicate<Event> condition) {
    return after(
        IntStream.range(0, size())
            .filter(at -> condition.test(event(at)))
            .findFirst()
            .orElse(size() - 1));
  }

  public <E extends Event> Optional<E> last(Class<E> type) {
    return all(type).reduce((earlier, later) -> later);
  }

  public boolean has(Class<? extends Event> type) {
    return all(type).findAny().isPresent();
  }

  /** Whether the store underwent this. */
  public boolean has(Action change) {
    return all(StoreChanged.class).anyMatch(event -> event.action() == change);
  }

  /** The trace that follows the first such change of the store. */
  public Trace since(Action change) {
    return afterFirst(event -> event instanceof StoreChanged changed && changed.action() == change);
  }

  /** The place of the last such event; -1 if there is none. */
  public int lastIndexOf(Predicate<Event> condition) {
    return IntStream.iterate(size() - 1, at -> at >= 0, at -> at - 1)
        .filter(at -> condition.test(event(at)))
        .findFirst()
        .orElse(-1);
  }

  /** How many of the history's steps were begun. */
  public int stepsPlayed() {
    return entries.isEmpty() ? 0 : entries.get(size() - 1).step();
  }

  /** The changes of the schema, in order. */
  public List<Action> schemaChanges() {
    return all(StoreChanged.class)
        .filter(StoreChanged::isOfTheSchema)
        .map(StoreChanged::action)
        .toList();
  }

  public boolean isAtLeastOnce() {
    return has(AtLeastOnceDeclared.class);
  }

  public boolean isV2() {
    return all(Starting.class).anyMatch(Starting::v2);
  }

  /** The rows of each batch, whether the kit ran it or a real query did. */
  public Stream<Rows> batches() {
    return Stream.concat(
        all(Evaluated.class).map(Evaluated::rows), all(Delivered.class).map(Delivered::rows));
  }

  /** Visits the rows of each batch, with its place. */
  public void eachBatch(ObjIntConsumer<Rows> action) {
    each(Evaluated.class, (read, at) -> action.accept(read.rows(), at));
    each(Delivered.class, (batch, at) -> action.accept(batch.rows(), at));
  }

  public long batchesWithRows() {
    return batches().filter(rows -> !rows.prints().isEmpty()).count();
  }

  /** The ids that any batch held. */
  public Set<Long> idsRead() {
    return batches().flatMap(rows -> rows.ids().stream()).collect(Collectors.toSet());
  }

  /** The highest id whose write has begun, or 0. */
  public long lastId() {
    return Stream.of(
            all(Appended.class).map(Appended::lastId),
            all(WriteBegan.class).map(WriteBegan::lastId),
            all(Changed.class).map(Changed::changeId))
        .flatMap(ids -> ids)
        .reduce(0L, Math::max);
  }

  /**
   * An event in its place.
   *
   * @param step the step that caused the event, from 1
   */
  public record Entry(int step, Event event) {}

  /** Where a real query runs at the trace's end. */
  public Host host() {
    return last(HostChanged.class).map(HostChanged::host).orElse(Host.THIS_JVM);
  }

  /** The trace that follows the first query that starts there. */
  public Trace since(Host host) {
    return afterFirst(new HostChanged(host)::equals);
  }

  /** Whether the earlier release has taken a checkpoint over from the current one. */
  public boolean wentBackARelease() {
    Trace sinceTheMove = since(Host.EARLIER_RELEASE);
    return sinceTheMove.size() > 0 && upTo(size() - sinceTheMove.size() - 1).has(Starting.class);
  }
}
