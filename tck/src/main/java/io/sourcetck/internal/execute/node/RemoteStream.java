package io.sourcetck.internal.execute.node;

import io.sourcetck.SourceApi;
import io.sourcetck.internal.execute.guard.SourceCalls;
import io.sourcetck.internal.execute.spark.LoadedStream;
import io.sourcetck.internal.execute.spark.OtherZone;
import io.sourcetck.internal.execute.spark.PythonStreams;
import io.sourcetck.internal.execute.spark.SessionSettings;
import io.sourcetck.internal.execute.spark.StreamAddress;
import io.sourcetck.internal.trace.Call;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * All that another JVM is told about a stream.
 *
 * @param python the class of a Python source
 * @param move how that JVM differs from the first, if it does
 */
public record RemoteStream(
    StreamAddress address,
    PythonStreams.@Nullable Registration python,
    SessionSettings settings,
    @Nullable Move move,
    SourceApi api)
    implements Serializable {
  /** What this JVM was started with. */
  private static final TimeZone OWN_ZONE = TimeZone.getDefault();

  private static final Locale OWN_LOCALE = Locale.getDefault();

  /** The session's zone there, or null to stay in the first JVM's zone and locale. */
  public record Move(@Nullable String sessionZone, TimeZone firstZone, Locale firstLocale)
      implements Serializable {}

  public RemoteStream inTheFirstZone() {
    Move none = move == null ? null : new Move(null, move.firstZone(), move.firstLocale());
    return new RemoteStream(address, python, settings, none, api);
  }

  /** Loads it in a new session of that JVM. */
  public LoadedStream loadOn(Node node, SourceCalls calls) {
    SparkSession session = settings.newSessionBeside(node.spark());
    Map<String, String> variables = new HashMap<>();
    variables.put("SOURCE_TCK_SECONDS_BEHIND", Long.toString(ShiftedClock.secondsBehind()));
    variables.put("SOURCE_TCK_EARLIER_RELEASE", node.earlierRelease());
    if (move != null && move.sessionZone() != null) {
      TimeZone.setDefault(OWN_ZONE);
      Locale.setDefault(OWN_LOCALE);
      OtherZone.move(session, move.sessionZone());
      variables.put("TZ", OWN_ZONE.getID());
    } else if (move != null) {
      TimeZone.setDefault(move.firstZone());
      Locale.setDefault(move.firstLocale());
    }
    if (python != null) {
      python.applyTo(session, variables);
    }
    Dataset<Row> frame =
        calls.call(
            Call.CREATE,
            "load()",
            () -> {
              SparkSession.setActiveSession(session);
              return address.load(session);
            });
    return new LoadedStream(session, frame, api);
  }
}
