package io.sourcetck.zoo;

import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The records behind a zoo source, held in memory. Positions begin at 1 and rise across all
 * partitions; the offset {@code n} covers the positions up to and including {@code n}.
 */
final class Store {
  static final String FILE = "ids";

  private static final Map<String, Store> OPEN = new ConcurrentHashMap<>();

  /** A record. Its unit counts the appends, as a file or a transaction would. */
  record Entry(long position, long id, int partition, int unit, long appendedAtNanos) {}

  /** A transaction, whose records have their positions already. */
  record Write(List<Entry> entries, long beganNanos) {}

  final String path;
  final AtomicLong clients = new AtomicLong();
  volatile boolean failing;
  volatile boolean replicaLags;
  String name = "";

  private final NavigableMap<Long, Entry> entries = new TreeMap<>();
  private final List<Long> compactions = new ArrayList<>();
  private final Map<String, Object> shared = new ConcurrentHashMap<>();
  private final NavigableMap<Long, Write> open = new TreeMap<>();
  private final List<Entry> rolledBack = new ArrayList<>();
  private final List<Integer> openPartitions = new ArrayList<>(List.of(0));
  private final Set<Integer> removedPartitions = new HashSet<>();
  private long end;
  private long expired;
  private int units;
  private int partitions = 1;
  private int turn;

  private Store(String path) {
    this.path = path;
  }

  static Store create(String path) {
    return OPEN.computeIfAbsent(path, Store::new);
  }

  /** In another JVM, this is what a durable store has saved, and for any other store nothing. */
  static Store at(String path) {
    Store open = OPEN.get(path);
    if (open != null) {
      return open;
    }
    Store loaded = new Store(path);
    Disk.read(Path.of(path, FILE))
        .orElse("")
        .lines()
        .forEach(line -> loaded.append(Stream.of(line.split(" ")).map(Long::valueOf).toList()));
    return loaded;
  }

  static boolean livesInThisJvm(String path) {
    return OPEN.containsKey(path);
  }

  void close() {
    OPEN.remove(path);
  }

  synchronized void append(List<Long> ids) {
    end(begin(ids), true);
  }

  synchronized Write begin(List<Long> ids) {
    units++;
    List<Entry> written = new ArrayList<>();
    for (long id : ids) {
      written.add(
          new Entry(
              ++end,
              id,
              openPartitions.get(turn++ % openPartitions.size()),
              units,
              System.nanoTime()));
    }
    Write write = new Write(written, System.nanoTime());
    open.put(end - ids.size() + 1, write);
    return write;
  }

  synchronized void end(Write write, boolean commits) {
    open.values().removeIf(other -> other == write);
    if (commits) {
      write.entries().forEach(entry -> entries.put(entry.position(), entry));
    } else {
      rolledBack.addAll(write.entries());
    }
    notifyAll();
  }

  /** The open transactions, by their first positions. */
  synchronized NavigableMap<Long, Write> open() {
    return new TreeMap<>(open);
  }

  synchronized List<Entry> rolledBack() {
    return List.copyOf(rolledBack);
  }

  /** The last position before every open transaction. */
  synchronized long stableEnd() {
    return open.isEmpty() ? end : open.firstKey() - 1;
  }

  /** Waits, as for a lock, until no transaction up to this position is open. */
  synchronized void awaitTransactions(long upTo) {
    try {
      while (open.floorKey(upTo) != null) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new UncheckedIOException(new InterruptedIOException("waiting for a transaction"));
    }
  }

  synchronized void addPartition() {
    turn = openPartitions.size();
    openPartitions.add(partitions++);
  }

  /** Closes the oldest open partition, and opens this many, or one if none would be left. */
  synchronized void closePartition(int successors) {
    openPartitions.remove(0);
    for (int opened = 0; opened < successors || openPartitions.isEmpty(); opened++) {
      addPartition();
    }
  }

  /** Removes the oldest closed partition that holds only these records, if there is one. */
  synchronized boolean removePartition(Set<Long> ids) {
    Optional<Integer> done =
        listedPartitions().stream()
            .filter(partition -> !isOpen(partition))
            .filter(
                partition ->
                    entries.values().stream()
                        .allMatch(
                            entry -> entry.partition() != partition || ids.contains(entry.id())))
            .findFirst();
    done.ifPresent(removedPartitions::add);
    entries.values().removeIf(entry -> removedPartitions.contains(entry.partition()));
    return done.isPresent();
  }

  synchronized List<Integer> listedPartitions() {
    return IntStream.range(0, partitions)
        .boxed()
        .filter(partition -> !removedPartitions.contains(partition))
        .toList();
  }

  synchronized boolean isOpen(int partition) {
    return openPartitions.contains(partition);
  }

  /** Takes up a position that holds no record, as a table's commit of rewritten files does. */
  synchronized void compact() {
    if (end > 0) {
      compactions.add(++end);
    }
  }

  synchronized void skip(long positions) {
    end += positions;
  }

  /** A replica that lags has all but the last append. */
  synchronized long endOfTheReplica() {
    return !replicaLags
        ? end
        : all().stream()
            .filter(entry -> entry.unit() < units)
            .mapToLong(Entry::position)
            .max()
            .orElse(0);
  }

  /** A delete, which has a negative id, goes with the record after it. */
  synchronized void expire(Set<Long> ids) {
    all().stream()
        .filter(entry -> entry.id() > 0)
        .takeWhile(entry -> ids.contains(entry.id()))
        .forEach(entry -> expireThrough(entry.position()));
  }

  synchronized void expireThrough(long position) {
    entries.headMap(position, true).clear();
    expired = Math.max(expired, Math.min(position, end));
  }

  synchronized long end() {
    return end;
  }

  /** The newest position that has expired. */
  synchronized long expired() {
    return expired;
  }

  synchronized int partitions() {
    return partitions;
  }

  synchronized List<Long> compactions() {
    return List.copyOf(compactions);
  }

  /** What is left of {@code (from, to]}. */
  synchronized List<Entry> surviving(long from, long to) {
    return from >= to ? List.of() : List.copyOf(entries.subMap(from, false, to, true).values());
  }

  List<Entry> all() {
    return surviving(0, Long.MAX_VALUE);
  }

  /** All of {@code (from, to]}, or an error. */
  synchronized List<Entry> read(long from, long to) {
    reach();
    if (from < to && from < expired) {
      throw new IllegalStateException("position " + (from + 1) + " has expired");
    }
    return surviving(from, to);
  }

  void reach() {
    if (failing) {
      throw new IllegalStateException("the store does not answer");
    }
  }

  /** State that a source keeps on the store's side, where its tasks and successors find it. */
  @SuppressWarnings("unchecked")
  <T> T shared(String name, Supplier<T> initial) {
    return (T) shared.computeIfAbsent(name, absent -> initial.get());
  }

  AtomicLong counter(String name) {
    return shared(name, AtomicLong::new);
  }
}
