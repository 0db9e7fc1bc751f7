package io.sourcetck.internal.execute.store;

import io.sourcetck.ability.StartPosition;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.execute.context.Recorder;
import io.sourcetck.internal.execute.context.RunContext;
import io.sourcetck.internal.execute.guard.PythonErrors;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.SourceFailure;
import io.sourcetck.internal.execute.guard.Stacks;
import io.sourcetck.internal.execute.spark.Connectors;
import io.sourcetck.internal.execute.spark.LoadedStream;
import io.sourcetck.internal.execute.spark.OtherZone;
import io.sourcetck.internal.execute.spark.Schemas;
import io.sourcetck.internal.execute.spark.SessionSettings;
import io.sourcetck.internal.execute.spark.SparkVersions;
import io.sourcetck.internal.execute.spark.StreamAddress;
import io.sourcetck.internal.plan.Capability;
import io.sourcetck.internal.plan.Step.LimitSize;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event.DataFrameReused;
import io.sourcetck.internal.trace.Event.StartChosen;
import io.sourcetck.internal.trace.Event.StartOptionChanged;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.ZoneChanged;
import io.sourcetck.report.Connector;
import io.sourcetck.report.Problem.Party;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Loads a fixture's stream for each new instance, with the options that the history has chosen. */
public final class StreamLoader {
  private final RunContext run;
  private final Store store;
  private final Map<String, String> added = new TreeMap<>();
  private final Recorder recorder;
  private @Nullable LoadedStream kept;
  private boolean keepsDataFrame;
  private long addedLimit;
  private boolean addedLatest;
  private boolean addedStart;
  private @Nullable Supplier<Map<String, String>> startOptions;
  private boolean mayRefuseItsStart;
  private boolean inOtherZone;
  private boolean loadedBefore;
  private boolean selectsMetadata;

  public StreamLoader(RunContext run, Store store, Recorder recorder) {
    this.recorder = recorder;
    this.run = run;
    this.store = store;
  }

  public void startAtLatest() {
    run.config
        .get(Config.LATEST_OPTION)
        .filter(option -> !loadedBefore && !addedStart)
        .ifPresent(
            option -> {
              added.put(option.getKey(), option.getValue());
              addedLatest = true;
            });
  }

  /** Whether it is too late for the store to have a past, or for the stream to be given a start. */
  public boolean hasBegun() {
    return loadedBefore || addedStart;
  }

  /** Lets the stream begin at this record, unless it has begun or has been given a start. */
  public void startAt(long id, Supplier<Map<String, String>> options) {
    if (!hasBegun() && !addedLatest) {
      mayRefuseItsStart = store.visibility.isAheadOfTheStore();
      if (!mayRefuseItsStart) {
        run.waits.untilVisible(store.visibility.changedNanos());
      }
      added.putAll(options.get());
      startOptions = options;
      addedStart = true;
      recorder.add(new StartChosen(id));
    }
  }

  /** Asks for the options of a given start again, and says whether they have changed. */
  boolean renewStart() {
    Map<String, String> before = Map.copyOf(added);
    if (startOptions != null) {
      added.putAll(startOptions.get());
    }
    if (before.equals(added)) {
      return false;
    }
    kept = null;
    return true;
  }

  /** A stream may refuse to begin at a record that its store has not shown yet, but only once. */
  public boolean excuseARefusedStart() {
    boolean excused = mayRefuseItsStart;
    mayRefuseItsStart = false;
    return excused;
  }

  /** Moves the next loads to another time zone, or back. */
  public void changeZone() {
    inOtherZone = !inOtherZone;
    kept = null;
  }

  /** Sets the "latest" option, or takes it away, for the next load. */
  public void switchStart() {
    run.config
        .get(Config.LATEST_OPTION)
        .filter(option -> !addedStart)
        .ifPresent(
            option -> {
              addedLatest = !addedLatest;
              added.compute(
                  option.getKey(), (key, value) -> addedLatest ? option.getValue() : null);
              kept = null;
              recorder.add(new StartOptionChanged());
            });
  }

  /** From the next load on, the query selects the table's metadata columns too. */
  public void selectMetadataColumns() {
    selectsMetadata = true;
    kept = null;
  }

  /** An application may well start one DataFrame again, until its options change. */
  public void keepDataFrame() {
    keepsDataFrame = true;
  }

  /** Gives up the DataFrame that is kept, as a restarted application does. */
  public void loadAnew() {
    kept = null;
  }

  public void limit(LimitSize size) {
    kept = null;
    run.config
        .get(Config.LIMIT_OPTION)
        .filter(option -> size != LimitSize.ALL_AVAILABLE)
        .ifPresent(
            option -> {
              long limit =
                  size == LimitSize.ONE ? 1 : size == LimitSize.THREE ? 3 : option.getValue();
              addedLimit = Math.min(limit, option.getValue());
              added.put(option.getKey(), Long.toString(addedLimit));
            });
  }

  /** Loads the stream anew, as a restarted application does. */
  public LoadedStream load() {
    if (keepsDataFrame && kept != null) {
      recorder.add(new DataFrameReused());
      return kept;
    }
    SparkSession session = inOtherZone ? OtherZone.copyOf(run.spark) : run.spark;
    String zone = OtherZone.sessionZoneUnlike(run.spark);
    if (inOtherZone) {
      recorder.add(new ZoneChanged("the session time zone " + zone));
    }
    LoadedStream stream = load(session, () -> store.fixture.readStream(session));
    if (inOtherZone) {
      OtherZone.move(session, zone); // The fixture may have set its own.
    }
    StreamAddress given = stream.address();
    StreamAddress wanted = given.with(run.target.options()).with(added);
    if (!wanted.equals(given)) {
      stream = loadAgain(stream, wanted);
    }
    if (selectsMetadata) {
      stream.selectMetadataColumns();
    }
    if (!loadedBefore) {
      introduce(stream, given);
    }
    loadedBefore = true;
    kept = stream;
    run.discoveries.note(stream.isV2() ? Capability.V2 : Capability.V1, true);
    run.discoveries.note(Capability.METADATA_COLUMNS, stream.hasMetadataColumns());
    run.discoveries.note(Capability.CHANGELOG, stream.changelog().isPresent());
    run.discoveries.note(Capability.LATE_COMMITS, SparkVersions.commitsAfterStop());
    if (stream.isPython()) {
      run.discoveries.sawPython();
      watchReachInPython(stream);
    }
    return stream;
  }

  private void introduce(LoadedStream stream, StreamAddress given) {
    recorder.note(stream.asLoaded());
    run.discoveries
        .ofTheStore()
        .sawConnector(() -> connectorOf(stream, given.with(run.target.options())));
  }

  private Connector connectorOf(LoadedStream stream, StreamAddress address) {
    return store.fixture instanceof RemoteFixture remote && stream.isPython()
        ? remote.describe(stream.registration().orElseThrow(), address.options())
        : Connectors.of(stream, address);
  }

  private void watchReachInPython(LoadedStream stream) {
    if (store.fixture instanceof RemoteFixture remote) {
      run.discoveries.reach().watchBy(() -> remote.watchReach(stream.registration().orElseThrow()));
    }
  }

  /**
   * An option may change what a stream is, or be refused, but the kit's way of loading must not.
   */
  private LoadedStream loadAgain(LoadedStream own, StreamAddress wanted) {
    LoadedStream again;
    try {
      again = load(own.session(), () -> wanted.load(own.session()));
    } catch (SourceFailure | RunProblem refusal) {
      if (!run.fixtureCalls.isHung()) {
        requireLoadable(own);
      }
      throw refusal;
    }
    if (!again.isLike(own)) {
      requireLoadable(own);
    }
    return again;
  }

  private void requireLoadable(LoadedStream own) {
    Optional<String> why = whyNotLoadable(own);
    if (why.isPresent()) {
      throw RunProblem.fixture(
          "The kit cannot add an option to the fixture's stream: "
              + why.get()
              + " Let the stream depend only on its options and on settings that stay in the session.");
    }
  }

  /** Empty if the stream's address leads to the same stream. */
  public Optional<String> whyNotLoadable(LoadedStream own) {
    String told =
        "readStream() gives " + own.describe() + ", but loading that again with the same options ";
    try {
      LoadedStream again = load(own.session(), () -> own.address().load(own.session()));
      return again.isLike(own)
          ? Optional.empty()
          : Optional.of(told + "gives " + again.describe() + ".");
    } catch (SourceFailure | RunProblem failure) {
      if (run.fixtureCalls.isHung()) {
        throw failure;
      }
      return Optional.of(told + "fails. " + failure.getMessage());
    }
  }

  /** Where the fixture's own stream points. */
  public StreamAddress addressAsGiven() {
    return store.troubles.behindTheRelays(
        load(run.spark, () -> store.fixture.readStream(run.spark)).address());
  }

  /** The event for an instance that starts on this stream. */
  public Starting starting(int instance, LoadedStream stream, boolean anyOffsetLogged) {
    boolean alwaysLatest =
        store.fixture instanceof StartPosition position
            && run.fixtureCalls.call("startsAtLatest()", position::startsAtLatest);
    run.discoveries.note(Capability.LATEST, alwaysLatest);
    run.discoveries.note(Capability.ALWAYS_LATEST, alwaysLatest);
    boolean latest = (alwaysLatest && !addedStart) || addedLatest;

    return new Starting(
        instance,
        stream.isV2(),
        Map.copyOf(added),
        addedLimit,
        latest,
        anyOffsetLogged,
        Schemas.fields(stream.schema()));
  }

  private LoadedStream load(SparkSession session, Callable<Dataset<Row>> readStream) {
    AtomicReference<@Nullable Exception> thrown = new AtomicReference<>();
    try {
      Dataset<Row> frame =
          run.fixtureCalls.call(
              "readStream()",
              () -> {
                SparkSession.setActiveSession(session);
                try {
                  return readStream.call();
                } catch (Exception e) {
                  thrown.set(e);
                  throw e;
                } finally {
                  SparkSession.setActiveSession(run.spark);
                }
              });
      LoadedStream stream = new LoadedStream(session, frame, run.target.api());
      run.discoveries.sawOptions(stream.address().options());
      run.discoveries.sawOptions(SessionSettings.of(session).values());
      return stream;
    } catch (RunProblem problem) {
      Exception cause = thrown.get();
      throw cause == null ? problem : blame(cause, problem);
    }
  }

  /** The fixture's code and the provider's both run here, so the stack has to tell them apart. */
  private RuntimeException blame(Exception thrown, RunProblem asFixtureProblem) {

    Optional<RunProblem> noWorker = PythonErrors.setupProblemIn(thrown);
    if (noWorker.isPresent()) {
      return noWorker.get();
    } else if (PythonErrors.isAboutPickling(thrown)) {
      return SourceFailure.thrown(Call.SERIALIZE_TASKS, "load()", thrown);
    } else if (thrown instanceof SparkThrowable spark
        && "DATA_SOURCE_NOT_FOUND".equals(spark.getErrorClass())) {
      return new RunProblem(
          Party.FIXTURE,
          "Spark does not know the format '"
              + spark.getMessageParameters().get("provider")
              + "' that the fixture's readStream() names: put the connector on the test class path"
              + " and register it as a DataSourceRegister, or name its provider's class.",
          Stacks.of(thrown));
    }
    boolean providerFailedLater =
        loadedBefore
            && (ExceptionUtils.getStackTrace(thrown).contains(".DataStreamReader.")
                || PythonErrors.isOfADataSource(thrown));
    return store.excusesErrors()
            || recorder.excuses.isShaken()
            || mayRefuseItsStart
            || providerFailedLater
        ? SourceFailure.thrown(Call.CREATE, "load()", thrown)
        : asFixtureProblem;
  }
}
