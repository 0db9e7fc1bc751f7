package io.sourcetck.internal.drive;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.internal.history.History;
import io.sourcetck.internal.history.Step;
import io.sourcetck.internal.history.Step.Action;
import io.sourcetck.internal.history.Step.Append;
import io.sourcetck.internal.history.Step.Batch;
import io.sourcetck.internal.history.Step.Commit;
import io.sourcetck.internal.history.Step.CommitStyle;
import io.sourcetck.internal.history.Step.Evaluation;
import io.sourcetck.internal.history.Step.Spelling;
import io.sourcetck.internal.trace.Event.Drained;
import io.sourcetck.internal.trace.Event.Loss;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.testing.ListFixture;
import io.sourcetck.testing.ListSource;
import io.sourcetck.testing.Stages;
import java.util.List;
import org.apache.spark.sql.execution.streaming.Offset;
import org.junit.jupiter.api.Test;
import scala.Option;

class DrainerTest {

  /** Legal: it admits one more row with each poll. */
  private static final class OneRowAPoll extends ListSource {
    private int admitted;

    OneRowAPoll(List<Long> store) {
      super(store);
    }

    @Override
    public Option<Offset> getOffset() {
      admitted = Math.min(store.size(), admitted + 1);
      return Option.apply(offset(Integer.toString(admitted)));
    }
  }

  /** Any of the first 80 rows might have been in the batch that never ran, so none is owed. */
  @Test
  void rowsThatAreNotOwedStillCountAsProgress() {
    List<Step> steps =
        List.of(
            new Append(80),
            new Batch(false, Evaluation.NEVER),
            new Append(1),
            new Commit(CommitStyle.EACH, Spelling.LIVE),
            Action.DRAIN);

    try (Stage stage = Stages.open(ListFixture.subject(OneRowAPoll::new))) {
      Trace trace = stage.play(new History("backlog", false, steps), Patience.Mode.BRIEF);

      assertThat(trace.all(Drained.class)).containsExactly(new Drained(List.of(), Loss.NONE));
    }
  }
}
