package io.sourcetck.internal.execute.store;

import static java.util.Objects.requireNonNull;

import io.sourcetck.FixtureContext;
import io.sourcetck.ReadOnlyFixture;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Changes;
import io.sourcetck.ability.OlderOffsets;
import io.sourcetck.ability.Operations;
import io.sourcetck.ability.ResourceCount;
import io.sourcetck.internal.execute.context.Discoveries;
import io.sourcetck.internal.execute.context.Folders;
import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.guard.FixtureCalls;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.spark.BareSources;
import io.sourcetck.internal.execute.spark.RowCap;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Step.Disturb;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event.Appended;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.WriteBegan;
import io.sourcetck.internal.trace.Transcript;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One fixture, as the players use it: they append to it, disturb it and count its resources. */
public final class Store implements AutoCloseable {
  private static final int SKIPPED_IDS = 100;

  public final SourceFixture fixture;

  public final LiveKeys keys = new LiveKeys();
  private final FixtureCalls calls;
  private final Recorder recorder;
  private final BareSources bareSources = new BareSources();
  public final OpenTransactions transactions;
  public final Visibility visibility;
  public final Troubles troubles;
  public final Path directory;
  private final Discoveries discoveries;
  private final boolean countsResources;

  // A transaction may be committed while a real query's thread reads these.
  private final NavigableSet<Long> ids = new ConcurrentSkipListSet<>();
  private final NavigableSet<Long> committed = new ConcurrentSkipListSet<>();
  private final NavigableSet<Long> endsOfAppends = new ConcurrentSkipListSet<>();
  private final NavigableSet<Long> unknownIds = new ConcurrentSkipListSet<>();
  private long nextId;
  private long lastId;
  private long lastIdWhenReorganised = -1;
  private boolean writesOverlapped;
  private volatile @Nullable Runnable endOfTheTrouble;

  public Store(RunContext run, Path directory, long firstId, Recorder recorder) {
    this.calls = run.fixtureCalls;
    this.recorder = recorder;
    this.nextId = firstId;
    this.transactions = new OpenTransactions(run, recorder, this::appended);
    // A wait would make each open transaction a long one, which is a feature of its own.
    this.visibility =
        new Visibility(
            run.waits, () -> !transactions.anyIsOpen(), () -> !wasReorganised() && !isReadOnly());
    this.countsResources = run.countsResources;
    this.directory = Folders.create(directory);
    this.discoveries = run.discoveries;
    this.troubles = new Troubles(directory, calls, recorder);
    FixtureContext context = new StoreContext(run, directory, bareSources, troubles, recorder);
    recorder.note(new Transcript.Opening(context.name(), directory.toString(), run.waits.lag()));
    try {
      this.fixture = calls.call("newFixture()", () -> run.subject.newFixture(context));
    } catch (RunProblem e) {
      troubles.close();
      throw e;
    }
    run.discoveries.sawFixture(fixture);
    if (fixture instanceof Operations own) {
      run.discoveries.sawOperations(
          calls.call("operations()", () -> Set.copyOf(own.operations().keySet())));
    }
  }

  public boolean isReadOnly() {
    return fixture instanceof ReadOnlyFixture;
  }

  /** A read-only store is not fed, but is now expected to have more to give. */
  public List<Long> append(int count) {
    List<Long> batch = takeIds(isReadOnly() ? 1 : count);
    if (!isReadOnly()) {
      calls.run("append()", () -> fixture.append(new ArrayList<>(batch)));
      recorder.note(
          new Transcript.Called(SourceFixture.class, null, "append", List.of(batch), null));
      appended(batch);
    }
    visibility.changed();
    return batch;
  }

  /**
   * Appends on the fixture's thread, while the calls are made on this one.
   *
   * @param delayNanos how long the append waits, so as to fall into the middle of a call
   * @param sourceCalls gets a way to ask whether the append has ended
   */
  public void appendDuring(int count, long delayNanos, Consumer<BooleanSupplier> sourceCalls) {
    WriteBegan write = beginWrite(count, false);
    recorder.add(write);
    committed.addAll(write.ids());
    FixtureCalls.Pending append =
        calls.start(
            "append()",
            () -> {
              LockSupport.parkNanos(delayNanos);
              fixture.append(new ArrayList<>(write.ids()));
            });
    try {
      sourceCalls.accept(append::hasEnded);
    } finally {
      append.await();
      appended(write.ids());
    }
  }

  /**
   * Ends the outage and commits the transactions, so that every record can be read, and no lock
   * stands in the way of a change.
   */
  public void settle() {
    endTrouble();
    commitTransactions();
  }

  public void commitTransactions() {
    transactions.endAll(true);
  }

  /** Takes the ids of a write that stays open while the source is called. */
  public WriteBegan beginWrite(int count, boolean transaction) {
    List<Long> batch = takeIds(count);
    reorganised();
    writesOverlapped = true;
    return new WriteBegan(batch.get(0), lastId, transaction);
  }

  private List<Long> takeIds(int count) {
    endTrouble();
    List<Long> batch = LongStream.range(nextId, nextId + count).boxed().toList();
    nextId += count;
    lastId = nextId - 1;
    if (!isReadOnly()) {
      ids.addAll(batch);
    }
    return batch;
  }

  private void appended(List<Long> batch) {
    long last = batch.get(batch.size() - 1);
    committed.addAll(batch);
    endsOfAppends.add(last);
    if (fixture instanceof Changes) {
      keys.add(batch);
    }
    recorder.add(new Appended(batch.get(0), last));
    visibility.changed();
  }

  public void skipIds() {
    nextId += SKIPPED_IDS;
  }

  /** The next id, for a new version of a record or for a delete. */
  public long takeIdOfChange(boolean isRecord) {
    long id = takeIds(1).get(0);
    endsOfAppends.add(id);
    if (isRecord) {
      committed.add(id);
    }
    return id;
  }

  /** The records from the first one to the end of the write that holds this id. */
  public List<Long> recordsThroughWriteOf(long id) {
    return List.copyOf(committed.headSet(requireNonNull(endsOfAppends.ceiling(id)), true));
  }

  /** The records before those of the newest write. */
  public List<Long> recordsBeforeTheNewestWrite() {
    Long end = endsOfAppends.isEmpty() ? null : endsOfAppends.lower(endsOfAppends.last());
    return end == null ? List.of() : recordsThroughWriteOf(end);
  }

  /** The records that were appended since anything else happened to the store. */
  public List<Long> plainRecords() {
    return List.copyOf(committed.tailSet(lastIdWhenReorganised, false));
  }

  /** The fixture, if it has the ability, or else the kit's own trouble if that makes up for it. */
  public <A> Optional<A> as(Class<A> ability) {
    boolean isTheKits = !ability.isInstance(fixture) && troubles.hasRelay();
    return Optional.<Object>of(isTheKits ? troubles : fixture)
        .filter(ability::isInstance)
        .map(
            able ->
                Transcript.listeningTo(
                    ability.cast(able),
                    ability,
                    call -> recorder.note(isTheKits ? Transcript.Mark.KITS_OWN : call)));
  }

  public void disturb(Disturb step) {
    settle();
    visibility.await();
    troubles.begin(step);
    endTroubleBy(Action.END_TROUBLE, troubles::end);
  }

  /** Says how the trouble that has just begun ends, and under which step's name. */
  public void endTroubleBy(Action step, Runnable end) {
    endOfTheTrouble =
        () -> {
          end.run();
          if (inOutage()) {
            recorder.add(new StoreChanged(step, Effect.ENDS_AN_OUTAGE));
            reorganised();
          }
        };
  }

  /** Ends an outage, stale reads, or the kit's own trouble. */
  public void endTrouble() {
    Runnable end = endOfTheTrouble;
    endOfTheTrouble = null;
    if (end != null) {
      end.run();
    }
  }

  /** Notes that something other than an append has just happened. */
  public void reorganised() {
    lastIdWhenReorganised = lastId;
    visibility.changed();
  }

  /** Empty too once writes have overlapped the source's calls, since the count may cover them. */
  public OptionalLong openResources() {
    if (!(fixture instanceof ResourceCount store) || writesOverlapped || !countsResources) {
      return OptionalLong.empty();
    }
    long count = calls.call("openResources()", store::openResources);
    if (count < 0) {
      throw RunProblem.fixture(
          "The fixture's openResources() miscounts: it returned " + count + ".");
    }
    return OptionalLong.of(count);
  }

  public Optional<String> olderSpelling(String json) {
    return fixture instanceof OlderOffsets source
        ? calls.call("olderSpelling()", () -> source.olderSpelling(json))
        : Optional.empty();
  }

  public RowCap rowCap() {
    return isReadOnly() ? RowCap.READ_ONLY : RowCap.forStoreOf(ids.size());
  }

  /** The ids of every write that has begun, in order. */
  public Set<Long> ids() {
    return Collections.unmodifiableSet(ids);
  }

  void showed(List<Long> read) {
    read.stream().filter(id -> !isReadOnly() && !ids.contains(id)).forEach(unknownIds::add);
  }

  /** The ids that a batch held before any write of them, and that may be somebody else's. */
  public List<Long> unknownIds() {
    return List.copyOf(unknownIds);
  }

  /** Whether the record was written, and not in a transaction that is open or was given up. */
  public boolean isCommitted(long id) {
    return committed.contains(id);
  }

  /** Whether a write was ever open while the source was called. */
  public boolean writesOverlapped() {
    return writesOverlapped;
  }

  /**
   * The last id whose write has begun. For a read-only store it counts the times that more was due.
   */
  public long lastId() {
    return lastId;
  }

  public boolean inOutage() {
    return recorder.excuses.inOutage();
  }

  /** Whether an error from the source would be a right answer just now. */
  public boolean excusesErrors() {
    return recorder.excuses.storeCannotServe();
  }

  /** Whether the schema is no longer the first one, so that a stream may have another. */
  public boolean schemaHasChanged() {
    return recorder.excuses.schemaChanges() > 0;
  }

  /** Whether anything but plain appends has happened, which may move an offset without new rows. */
  public boolean wasReorganised() {
    return lastIdWhenReorganised >= 0;
  }

  @Override
  public void close() {
    bareSources.close();
    discoveries.note(Capability.FILE_CALLS, troubles.sawFileCalls());
    // A fixture may ask for its relay as late as in readStream().
    Stream.of(Capability.RELAY, Capability.OUTAGES)
        .forEach(each -> discoveries.note(each, troubles.hasRelay() && !isReadOnly()));
    try (troubles) {
      if (!calls.isHung()) {
        endTrouble();
        try {
          transactions.endAll(false);
        } finally {
          calls.run("close()", fixture::close);
        }
      }
    }
  }
}
