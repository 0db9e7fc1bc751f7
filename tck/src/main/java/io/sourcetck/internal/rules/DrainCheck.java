package io.sourcetck.internal.rules;

import io.sourcetck.internal.trace.Event.AvailableNowEnded;
import io.sourcetck.internal.trace.Event.Drained;
import io.sourcetck.internal.trace.Event.Loss;
import io.sourcetck.internal.trace.Event.Requested;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source that is polled and read for long enough delivers every record. */
final class DrainCheck {

  private DrainCheck() {}

  static void observe(Scene scene) {
    scene.each(
        Drained.class,
        (drained, at) -> {
          Set<Circumstance> circumstances = scene.circumstances(at);
          Loss loss = drained.loss();
          Scene.addIf(
              circumstances, Circumstance.REACH, loss == Loss.NONE || loss == Loss.OFFSET_BEHIND);
          Scene.addIf(circumstances, Circumstance.NONE_START, loss == Loss.FIRST_BATCH);
          Scene.addIf(
              circumstances,
              Circumstance.COLUMNAR,
              scene.trace.all(Requested.class).anyMatch(request -> request.shape().columnar()));
          scene.observe(at, circumstances, loss == Loss.NONE ? null : symptom(scene, drained));
        });
    scene.each(
        AvailableNowEnded.class,
        (ended, at) -> scene.observe(at, scene.circumstances(at), symptom(ended)));
  }

  private static Symptom symptom(Scene scene, Drained drained) {
    String rows = RowDiff.name(drained.missing());
    String message;
    if (scene.trace.history().realQuery()) {
      message =
          rows
              + (drained.missing().size() == 1
                  ? " never reaches the sink"
                  : " never reach the sink");
    } else {
      message =
          switch (drained.loss()) {
            case OFFSET_BEHIND -> "No offset reached " + rows + " before the visibility deadline.";
            case FIRST_BATCH ->
                "No batch holds "
                    + rows
                    + ": the batch from None does not begin with the first record.";
            case ELSEWHERE, NONE -> "No batch holds " + rows + ", though the offset has moved on.";
          };
    }
    return Symptom.overdue(message, drained.missing());
  }

  private static @Nullable Symptom symptom(AvailableNowEnded ended) {
    if (!ended.missing().isEmpty()) {
      return Symptom.overdue(
          "Trigger.AvailableNow ended without "
              + RowDiff.name(ended.missing())
              + ", appended before it began.",
          ended.missing());
    }
    return ended.late().isEmpty()
        ? null
        : Symptom.rows(
            "Trigger.AvailableNow delivered "
                + RowDiff.name(ended.late())
                + ", appended after it began, so on a busy store it would never end.",
            List.of(),
            ended.late());
  }
}
