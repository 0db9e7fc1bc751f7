package io.sourcetck.internal.reproduce;

import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.check.Anomaly;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.reproduce.Pacing.Place;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Event.DataFrameReused;
import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Event.Failed;
import io.sourcetck.internal.trace.Event.FiniteRunEnded;
import io.sourcetck.internal.trace.Event.FiniteRunStarted;
import io.sourcetck.internal.trace.Event.Operated;
import io.sourcetck.internal.trace.Event.PlannedByQuery;
import io.sourcetck.internal.trace.Event.PolledByQuery;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Event.Stopped;
import io.sourcetck.internal.trace.Event.TransactionsHeld;
import io.sourcetck.internal.trace.Event.TriggerEnded;
import io.sourcetck.internal.trace.Event.ZoneChanged;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.internal.trace.Transcript.Called;
import io.sourcetck.internal.trace.Transcript.Code;
import io.sourcetck.internal.trace.Transcript.Line;
import io.sourcetck.internal.trace.Transcript.Mark;
import io.sourcetck.internal.trace.Transcript.Note;
import io.sourcetck.internal.trace.Transcript.Part;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Retells the trace of a real query as a program's statements. */
final class Script {
  private static final String ZONE = "\"spark.sql.session.timeZone\"";

  /** The kit starts a query that fails again and again, for as long as it has patience. */
  private static final int MOST_EQUAL_RUNS = 3;

  private final Trace trace;
  private final Language language;
  private final Texts texts;
  private final StoreCode store;
  private final Duration lag;
  private final Pacing pacing;
  private final List<String> statements = new ArrayList<>();
  private final List<String> ofTheNextCall = new ArrayList<>();
  private final Map<String, String> options = new HashMap<>();
  private final List<List<String>> runs = new ArrayList<>();
  private int lastStop;
  private String trigger = "";
  private String zone = "";
  private String nextZone = "";
  private boolean reusesTheFrame;
  private boolean isRunning;
  private boolean hasChangedSinceThePoll;
  private boolean mustWait;

  Script(
      Anomaly seen, Language language, Texts texts, StoreCode store, Duration lag, boolean pauses) {
    this.trace = seen.evidence();
    this.language = language;
    this.texts = texts;
    this.store = store;
    this.lag = lag;
    this.pacing = new Pacing(pauses);
    Deque<Line> lines = new ArrayDeque<>(seen.trace().transcript().lines());
    for (int at = 0; at < trace.size(); at++) {
      while (!lines.isEmpty() && lines.peek().at() <= at) {
        tell(lines.remove().note(), at);
      }
      tell(trace.event(at), at);
    }
    finish(!seen.missing().isEmpty());
  }

  boolean isFaithful() {
    return pacing.isFaithful();
  }

  List<String> statements() {
    return statements;
  }

  private void tell(Note note, int at) {
    if (note instanceof Code code && code.part() == Part.STEP && store.standsAlone()) {
      (at == 0 ? statements : ofTheNextCall).add(texts.code(code));
    } else if (note instanceof Called call) {
      if (call.result() instanceof Map<?, ?> ofAStart) {
        waitForTheStore();
        if (!store.standsAlone()) {
          statements.add(store.addingOptions(call));
          ofAStart.forEach((key, value) -> options.put((String) key, (String) value));
        }
      } else if (!Boolean.FALSE.equals(call.result())) {
        change(store.standsAlone() ? ofTheNextCall : List.of(store.statement(call)), call, at);
      }
    } else if (note == Mark.TICK && !bringsRowsAnyway(at)) {
      go(pacing.toAHold());
      add("Pause.ticks += 1");
    }
  }

  /** Whether the sink ran its batch again there, with no restart. */
  static boolean isASecondRun(Trace trace, int at) {
    return at > 0
        && trace.event(at) instanceof Delivered
        && trace.event(at - 1) instanceof Delivered;
  }

  private boolean bringsRowsAnyway(int at) {
    return at + 1 < trace.size()
        && trace.event(at) instanceof PlannedByQuery
        && trace.event(at + 1) instanceof Delivered batch
        && !batch.rows().prints().isEmpty();
  }

  private void change(List<String> code, Object what, int at) {
    boolean showsAtOnce =
        lag.isZero() && what instanceof Called call && call.ability() != Transactions.class;
    go(pacing.toAChange(showsAtOnce));
    statements.addAll(code);
    ofTheNextCall.clear();
    hasChangedSinceThePoll = true;
    mustWait =
        !lag.isZero()
            && !trace
                .history()
                .steps()
                .subList(0, trace.entries().get(at).step())
                .contains(Action.POLL_EARLY);
  }

  private void tell(Event event, int at) {
    if (event instanceof TriggerEnded) {
      pacing.reached(Place.BEFORE_POLL);
    } else if (event instanceof PolledByQuery) {
      pacing.reached(Place.AFTER_POLL);
      hasChangedSinceThePoll = false;
    } else if (event instanceof PlannedByQuery) {
      pacing.reached(Place.BATCH_PLANNED);
    } else if (event instanceof Delivered && !isASecondRun(trace, at)) {
      pacing.reached(Place.BATCH_WRITTEN);
    } else if (event instanceof Operated operation) {
      change(store.standsAlone() ? ofTheNextCall : List.of(store.statement(operation)), event, at);
    } else if (event instanceof TransactionsHeld held) {
      go(pacing.toAChange(false));
      statements.add(language.sleep(held.time().toMillis()));
    } else {
      tellOfTheLifecycle(event, at);
    }
  }

  private void tellOfTheLifecycle(Event event, int at) {
    if (event instanceof ZoneChanged changed) {
      nextZone = changed.setting().replaceFirst(".* ", "");
    } else if (event instanceof DataFrameReused) {
      reusesTheFrame = true;
    } else if (event instanceof FiniteRunStarted run) {
      trigger =
          run.trigger() == Action.RUN_ONCE
              ? language.either("Trigger.Once()", "once=True")
              : language.either("Trigger.AvailableNow()", "availableNow=True");
    } else if (event instanceof Starting starting) {
      start(starting);
    } else if (event instanceof FiniteRunEnded || (event instanceof Failed && isRunning)) {
      runFreely();
    } else if (event instanceof Failed failed && failed.failure().call() == Call.CREATE) {
      waitForTheStore();
      add(language.either("attempt(() -> stream())", "attempt(stream)"));
    } else if (event instanceof Stopped stopped) {
      stop(stopped.crash(), trace.upTo(at));
    }
  }

  private void start(Starting starting) {
    statements.addAll(ofTheNextCall);
    ofTheNextCall.clear();
    waitForTheStore();
    if (!reusesTheFrame && !nextZone.equals(zone)) {
      zone = nextZone;
      String conf = language.either("spark.conf().", "spark.conf.");
      add(
          conf
              + (zone.isEmpty() ? "unset(" + ZONE : "set(" + ZONE + ", " + language.quoted(zone))
              + ")");
    }
    for (String key : Set.copyOf(options.keySet())) {
      if (!starting.options().containsKey(key)) {
        options.remove(key);
        add(language.either("options.remove(", "options.pop(") + texts.value(key) + ")");
      }
    }
    new TreeMap<>(starting.options())
        .forEach(
            (key, value) -> {
              if (!value.equals(options.put(key, value))) {
                statements.add(store.settingOption(key, value));
              }
            });
    add(
        "start("
            + (reusesTheFrame ? "frame" : "stream()")
            + (trigger.isEmpty() ? "" : ", " + trigger)
            + ")");
    isRunning = true;
    reusesTheFrame = false;
    nextZone = "";
  }

  private void stop(boolean crash, Trace past) {
    boolean hasAll =
        !hasChangedSinceThePoll
            && past.last(Delivered.class)
                .filter(batch -> batch.rows().ids().contains(past.lastId()))
                .isPresent();
    go(pacing.toAStop(hasAll));
    add(crash ? "crash()" : "stop()");
    pacing.letGo();
    isRunning = false;
    trigger = "";
    List<String> run = statements.subList(lastStop, statements.size());
    runs.retainAll(List.of(run));
    runs.add(List.copyOf(run));
    if (runs.size() > MOST_EQUAL_RUNS) {
      run.clear();
    }
    lastStop = statements.size();
  }

  private void runFreely() {
    pacing.letGo();
    waitForTheStore();
    add(trigger.isEmpty() ? language.call("catchUp") : language.call("runTo", "\"its end\""));
    isRunning = false;
  }

  /** After the last change nothing has to be held, and a missing row gets some more time. */
  private void finish(boolean lacksRows) {
    if (isRunning) {
      runFreely();
      if (lacksRows && trigger.isEmpty()) {
        add(language.call("runFor", "" + lag.multipliedBy(3).plusSeconds(2).toMillis()));
        add(language.call("catchUp"));
      }
    }
  }

  private void go(List<Place> way) {
    for (Place place : way) {
      waitForTheStore();
      add(
          place == Place.CAUGHT_UP
              ? language.call("catchUp")
              : language.call("runTo", language.quoted(place.words())));
    }
  }

  private void waitForTheStore() {
    if (mustWait) {
      statements.add(language.sleep(lag.toMillis()));
    }
    mustWait = false;
  }

  private void add(String expression) {
    statements.add(language.statement(expression));
  }
}
