package io.sourcetck.internal.check;

import static io.sourcetck.internal.trace.PolledOffset.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.internal.plan.Host;
import io.sourcetck.internal.plan.Step.Action;
import io.sourcetck.internal.plan.Trouble;
import io.sourcetck.internal.trace.Call;
import io.sourcetck.internal.trace.Effect;
import io.sourcetck.internal.trace.Event.DrainEnd;
import io.sourcetck.internal.trace.Event.DrainEnded;
import io.sourcetck.internal.trace.Event.HostChanged;
import io.sourcetck.internal.trace.Event.Killed;
import io.sourcetck.internal.trace.Event.PatienceEnded;
import io.sourcetck.internal.trace.Event.StoreChanged;
import io.sourcetck.internal.trace.Event.Struck;
import io.sourcetck.testing.LiteralTrace;
import java.util.List;
import org.junit.jupiter.api.Test;

class TroubleChecksTest {
  private static final Struck STRUCK = new Struck(Trouble.FAILED_OPEN, "opening a file fails");

  private static List<Anomaly> anomaliesIn(LiteralTrace trace) {
    return Checks.of(trace.trace()).anomalies();
  }

  @Test
  void failureAfterTroubleIsExcusedUntilThePatienceEnds() {
    LiteralTrace trace = LiteralTrace.ofV1().append(1).add(STRUCK).fail(Call.POLL);
    trace.add(new StoreChanged(Action.END_TROUBLE, Effect.ENDS_AN_OUTAGE)).fail(Call.POLL);
    assertThat(anomaliesIn(trace)).isEmpty();

    assertThat(anomaliesIn(trace.add(new PatienceEnded()).fail(Call.POLL)))
        .singleElement()
        .matches(Anomaly::restsOnATimeout);
  }

  @Test
  void drainEndsTheExcuse() {
    LiteralTrace trace = LiteralTrace.ofV1().append(1).add(new Killed());
    trace.read(NONE, trace.poll(), 1).add(new DrainEnded(DrainEnd.NOTHING_TO_WAIT_FOR));

    assertThat(anomaliesIn(trace.fail(Call.POLL)))
        .map(Anomaly::symptom)
        .containsExactly(Symptom.THROWN);
  }

  @Test
  void earlierReleaseIsNotJudgedAndAWayBackIsANote() {
    LiteralTrace upgrade =
        LiteralTrace.empty()
            .add(new HostChanged(Host.EARLIER_RELEASE))
            .start(false, false)
            .fail(Call.QUERY);
    LiteralTrace wayBack =
        LiteralTrace.ofV1()
            .add(new HostChanged(Host.EARLIER_RELEASE))
            .start(false, false)
            .fail(Call.QUERY);

    assertThat(anomaliesIn(upgrade)).isEmpty();
    assertThat(anomaliesIn(wayBack)).map(Anomaly::harm).containsExactly(Harm.ADVISORY);
    assertThat(anomaliesIn(upgrade.add(new HostChanged(Host.THIS_JVM)).fail(Call.QUERY)))
        .map(Anomaly::symptom)
        .containsExactly(Symptom.THROWN);
  }
}
