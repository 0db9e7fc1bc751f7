package io.sourcetck.internal.stores;

import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.Shutdown;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.v2.FileDataSourceV2;
import org.apache.spark.sql.internal.SQLConf;

/**
 * One store, from its making to its removal. What is still there when the JVM ends is removed then.
 */
final class Lease implements AutoCloseable {
  /** Above that of Spark's own hook, since a table is dropped through Spark. */
  private static final int PRIORITY = 100;

  private static final Duration TIME_FOR_JOBS = Duration.ofSeconds(3);

  private static final Set<Lease> OPEN = ConcurrentHashMap.newKeySet();
  private static final Queue<String> LEFT_BEHIND = new ConcurrentLinkedQueue<>();

  static {
    Shutdown.removeStoresWith(Lease::removeAll);
    ShutdownHookManager.get().addShutdownHook(Shutdown::cleanUp, PRIORITY);
  }

  final Backend backend;
  private final Removal usersRemoval;
  private boolean ended;

  private Lease(Backend backend, Removal usersRemoval) {
    this.backend = backend;
    this.usersRemoval = usersRemoval;
  }

  /** Makes an empty store with these columns. */
  static Lease open(Place place, List<Column> columns, Removal usersRemoval) throws Exception {
    Lease lease = new Lease(backendAt(place, new Records(columns)), usersRemoval);
    try {
      lease.begin();
      return lease;
    } catch (Exception e) {
      lease.close();
      throw e;
    }
  }

  private synchronized void begin() throws Exception {
    OPEN.add(this);
    if (ShutdownHookManager.get().isShutdownInProgress()) {
      ended = true;
      throw RunProblem.setup("The JVM is ending.");
    }
    Place place = backend.place;
    place
        .filled(Part.SESSION_SETTING)
        .forEach((key, value) -> place.spark().conf().set(key, value));
    if (!place.spec().all(Part.SESSION_SETTING).isEmpty()) {
      backend.program.step("%s.forEach(spark.conf()::set);", place.filled(Part.SESSION_SETTING));
    }
    backend.create();
  }

  private static Backend backendAt(Place place, Records records) throws Exception {
    return switch (place.spec().kind()) {
      case WRITER ->
          holdsFiles(place.spec().format())
              ? new FolderBackend(place, records)
              : new WriterBackend(place, records);
      case TABLE -> new TableBackend(place, records);
      case JDBC -> new JdbcBackend(place, records);
      case KAFKA -> new KafkaBackend(place, records);
    };
  }

  static Class<?> providerOf(String format) {
    try {
      return DataSource.lookupDataSource(format, SQLConf.get());
    } catch (Exception e) {
      throw RunProblem.setup(
          "Spark does not know the format '%s'. Add its connector with --packages or --jars, or name its provider's class."
              .formatted(format));
    }
  }

  private static boolean holdsFiles(String format) {
    Class<?> provider = providerOf(format);
    return FileFormat.class.isAssignableFrom(provider)
        || FileDataSourceV2.class.isAssignableFrom(provider);
  }

  @Override
  public void close() {
    if (!Shutdown.hasBegun()) {
      end();
    }
  }

  /** A store that stays is named when the JVM ends, and does not spoil the run. */
  private synchronized void end() {
    if (ended) {
      return;
    }
    ended = true;
    // A run that is being cut off must still remove what it has made.
    boolean interrupted = Thread.interrupted();
    try {
      if (!remove()) {
        LEFT_BEHIND.add(backend.describe());
      }
    } catch (Exception e) {
      LEFT_BEHIND.add(
          backend.describe()
              + " ("
              + ExceptionUtils.getRootCause(e).getClass().getSimpleName()
              + ")");
    } finally {
      OPEN.remove(this);
      backend
          .place
          .filled(Part.SESSION_SETTING)
          .keySet()
          .forEach(key -> backend.place.spark().conf().unset(key));
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The store's own part goes even if the user's removal throws. */
  private boolean remove() throws Exception {
    boolean removed = false;
    try {
      removed = usersRemoval.of(backend);
    } finally {
      removed |= backend.remove();
    }
    return removed;
  }

  private static synchronized void removeAll() {
    OPEN.stream().findAny().ifPresent(lease -> awaitJobs(lease.backend.place.spark()));
    OPEN.forEach(Lease::end);
    if (!LEFT_BEHIND.isEmpty()) {
      System.err.println(
          "source-tck could not remove these, which it has made: "
              + String.join(", ", LEFT_BEHIND));
      LEFT_BEHIND.clear();
    }
  }

  /** The job of a write goes on after its caller is cut off, and would make the store again. */
  private static void awaitJobs(SparkSession spark) {
    long end = System.nanoTime() + TIME_FOR_JOBS.toNanos();
    while (spark.sparkContext().statusTracker().getActiveJobIds().length > 0
        && System.nanoTime() - end < 0) {
      LockSupport.parkNanos(TIME_FOR_JOBS.toNanos() / 100);
    }
  }

  /** Returns false if the user has given no way to remove a store. */
  interface Removal {
    boolean of(Backend backend) throws Exception;
  }
}
