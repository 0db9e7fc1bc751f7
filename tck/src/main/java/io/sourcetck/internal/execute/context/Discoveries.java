package io.sourcetck.internal.execute.context;

import io.sourcetck.ReadOnlyFixture;
import io.sourcetck.SourceFixture;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.reach.ReachMeter;
import io.sourcetck.internal.trace.Rows;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;

/** What playing has revealed of a subject: what it can do, its options, and threads it left. */
public final class Discoveries {
  public static final String NEEDS_DATA =
      "The fixture is read-only, and this rule needs to know the data.";

  private final Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
  private final Map<Capability, String> ruledOut = new ConcurrentHashMap<>();
  private final Map<String, String> options;
  private final Queue<ThreadGroup> instanceThreads;
  private final ReachMeter reach;
  private final OfTheStore ofTheStore;
  private final IdentityHashMap<Rows, List<Row>> keptRows = new IdentityHashMap<>();
  private List<String> operations = List.of();
  private boolean sawFixture;
  private boolean idsProvedRight;
  private boolean idOfHasWorked;
  private boolean idsInDoubt;
  private boolean storesAreOwn;
  private boolean otherJvmSeesTheStore;

  /** For single histories, whose reach is not measured. */
  public Discoveries() {
    this(ReachMeter.off());
  }

  public Discoveries(ReachMeter reach) {
    this(new ConcurrentHashMap<>(), new ConcurrentLinkedQueue<>(), reach, new OfTheStore());
  }

  private Discoveries(
      Map<String, String> options,
      Queue<ThreadGroup> instanceThreads,
      ReachMeter reach,
      OfTheStore ofTheStore) {
    this.ofTheStore = ofTheStore;
    this.instanceThreads = instanceThreads;
    this.options = options;
    this.reach = reach;
  }

  public OfTheStore ofTheStore() {
    return ofTheStore;
  }

  public ReachMeter reach() {
    return reach;
  }

  /**
   * For another thread. It shares the options, since a secret must be known to be hidden, and the
   * threads that instances left.
   */
  public Discoveries sibling() {
    Discoveries sibling = new Discoveries(options, instanceThreads, reach, ofTheStore);
    sibling.idsProvedRight = idsProvedRight;
    sibling.idOfHasWorked = idOfHasWorked;
    sibling.storesAreOwn = storesAreOwn;
    sibling.ruledOut.putAll(ruledOut);
    return sibling;
  }

  public Set<Capability> capabilities() {
    return Collections.unmodifiableSet(capabilities);
  }

  /** Why a capability that the subject seemed to have turned out to be of no use. */
  public Map<Capability, String> ruledOut() {
    return Map.copyOf(ruledOut);
  }

  /** Why each capability is lacking, where the run knows better than the catalogue. */
  public Map<Capability, String> lacks() {
    Map<Capability, String> lacks = new HashMap<>(ofTheStore.lacks());
    lacks.putAll(ruledOut);
    return lacks;
  }

  public boolean isReadOnly() {
    return sawFixture && !capabilities.contains(Capability.FED);
  }

  /** Every option that a stream was loaded with, so that the secrets among them can be hidden. */
  public Map<String, String> options() {
    return Map.copyOf(options);
  }

  /** For each instance so far, the names of the threads that it started and that still run. */
  public List<List<String>> survivingThreads() {
    return instanceThreads.stream()
        .map(
            group -> {
              Thread[] threads = new Thread[group.activeCount() + 1];
              return Arrays.stream(threads, 0, group.enumerate(threads))
                  .map(Thread::getName)
                  .filter(name -> !name.startsWith("source-tck"))
                  .toList();
            })
        .toList();
  }

  public void sawSettings(Config config, boolean anotherNode) {
    note(Capability.LIMIT_OPTION, config.get(Config.LIMIT_OPTION).isPresent());

    note(Capability.LIMIT, config.get(Config.LIMIT_OPTION).isPresent());
    note(Capability.LATEST, config.get(Config.LATEST_OPTION).isPresent());
    note(Capability.LATEST_OPTION, config.get(Config.LATEST_OPTION).isPresent());
    note(Capability.AT_LEAST_ONCE, config.get(Config.AT_LEAST_ONCE));
    note(Capability.TWO_QUERIES, !config.get(Config.AT_LEAST_ONCE));
    note(Capability.TWO_STORES, !config.get(Config.ONE_STORE));
    note(Capability.ANOTHER_NODE, anotherNode && !config.get(Config.AT_LEAST_ONCE));
    note(Capability.OTHER_DRIVER, anotherNode);
    note(Capability.EARLIER_RELEASE, !config.get(Config.EARLIER_RELEASE).isEmpty());
  }

  public void sawFixture(SourceFixture fixture) {
    sawFixture = true;
    if (fixture instanceof ReadOnlyFixture) {
      Stream.of(
              Capability.FED,
              Capability.TWO_STORES,
              Capability.LATEST,
              Capability.LATEST_OPTION,
              Capability.TWO_QUERIES,
              Capability.AT_LEAST_ONCE,
              Capability.OTHER_DRIVER,
              Capability.EARLIER_RELEASE,
              Capability.FILE_CALLS,
              Capability.NO_AVAILABLE_NOW,
              Capability.AVAILABLE_NOW)
          .forEach(capability -> ruleOut(capability, NEEDS_DATA));
      return;
    }
    note(Capability.FED, true);
  }

  /** The names of the fixture's own operations, sorted. */
  public List<String> operations() {
    return operations;
  }

  public void sawOperations(Set<String> names) {
    operations = names.stream().sorted().toList();
  }

  /** A trace holds only digests. A scenario in code gives its author the rows too. */
  public void keep(Rows digests, List<Row> rows) {
    keptRows.put(digests, rows);
  }

  public List<Row> rowsBehind(Rows digests) {
    return keptRows.getOrDefault(digests, List.of());
  }

  public void sawPython() {

    note(Capability.PYTHON, true);
    ruleOut(
        Capability.JVM_CODE,
        "For a Python source, this rule would judge only Spark's own wrapper.");
  }

  public void sawOptions(Map<String, String> loaded) {
    // A secret that changes from store to store must not push out its earlier values.
    loaded.forEach(
        (key, value) -> {
          if (!options.computeIfAbsent(key, first -> value).equals(value)) {
            options.put(key + "." + value.hashCode(), value);
          }
        });
  }

  public void sawInstance(ThreadGroup threads) {
    instanceThreads.add(threads);
  }

  public void note(Capability capability, boolean present) {
    if (present && !ruledOut.containsKey(capability)) {
      capabilities.add(capability);
    }
  }

  /** Rules out all that needs the second JVM. */
  public void ruleOutOtherJvms(String reason) {
    Stream.of(Capability.ANOTHER_NODE, Capability.EXECUTOR, Capability.OTHER_DRIVER)
        .forEach(capability -> ruleOut(capability, reason));
  }

  public void ruleOut(Capability capability, String reason) {
    capabilities.remove(capability);
    ruledOut.put(capability, reason);
  }

  /** Whether the ids have turned up in another column than the one that {@code idOf} reads. */
  public boolean idsAreInDoubt() {
    return idsInDoubt && !idsProvedRight;
  }

  public void doubtIds() {
    idsInDoubt = true;
  }

  public boolean idsProvedRight() {
    return idsProvedRight;
  }

  public void proveIdsRight() {
    idsProvedRight = true;
  }

  /** Whether {@code idOf} has given the id of an appended record for some row. */
  public boolean idOfHasWorked() {
    return idOfHasWorked;
  }

  public void sawIdOfWork() {
    idOfHasWorked = true;
  }

  /** Whether a new store has shown the kit's records and no others. */
  public boolean storesAreOwn() {
    return storesAreOwn;
  }

  public void ownStores() {
    storesAreOwn = true;
  }

  public boolean otherJvmSeesTheStore() {
    return otherJvmSeesTheStore;
  }

  public void sawRowsInAnotherJvm() {
    otherJvmSeesTheStore = true;
  }
}
