package io.sourcetck.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.internal.check.Checks;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.diagnose.Shrinker;
import io.sourcetck.internal.execute.HistoryExecutor;
import io.sourcetck.internal.execute.context.WaitPolicy;
import io.sourcetck.internal.run.explore.Planner;
import io.sourcetck.internal.trace.EngineModel;
import io.sourcetck.internal.trace.EngineModel.Legality;
import io.sourcetck.internal.trace.Event;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.testing.Histories;
import io.sourcetck.testing.ListFixture;
import io.sourcetck.testing.ListSource;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.streaming.Offset;
import scala.Option;

class LegalHistoriesTest {
  private HistoryExecutor executor;

  @BeforeProperty
  void openStage() {
    executor = Histories.executorFor(ListFixture.subject(Pedant::new));
  }

  @AfterProperty
  void closeStage() {
    executor.close();
  }

  @Provide
  Arbitrary<History> histories() {
    Set<Capability> plain =
        Set.of(
            Capability.FED,
            Capability.V1,
            Capability.NO_AVAILABLE_NOW,
            Capability.LOCAL_TASKS,
            Capability.TWO_STORES,
            Capability.TWO_QUERIES);
    return Arbitraries.longs()
        .withoutEdgeCases()
        .map(Planner.of(Config.defaults(), plain).anyHistory(3)::apply);
  }

  @Property(tries = 20, seed = "1", shrinking = ShrinkingMode.OFF)
  void generatedHistoriesAreLegal(@ForAll("histories") History history) {
    assertLegal(history);
  }

  /** The shrinker is told at random that a candidate still fails, so it takes arbitrary paths. */
  @Property(tries = 6, seed = "2", shrinking = ShrinkingMode.OFF)
  void shrunkHistoriesAreLegal(@ForAll("histories") History history, @ForAll long seed) {
    Random random = new Random(seed);
    Shrinker.shrink(
        history,
        candidate -> {
          if (random.nextInt(4) > 0) {
            return Optional.empty();
          }
          assertLegal(candidate);
          return Optional.of(candidate);
        });
  }

  private void assertLegal(History history) {
    Trace trace = executor.play(history, WaitPolicy.Mode.FULL);

    assertThat(EngineModel.of(trace.all(Event.class).toList())).isNotEqualTo(Legality.ILLEGAL);
    assertThat(Checks.of(trace).anomalies()).isEmpty();
  }

  /** A second witness beside the model: it throws on any call that leaves the commit bounds. */
  private static final class Pedant extends ListSource {
    private static final Map<List<Long>, int[]> COMMITS =
        Collections.synchronizedMap(new IdentityHashMap<>());

    private final int[] committed;

    Pedant(List<Long> store) {
      super(store);
      committed = COMMITS.computeIfAbsent(store, any -> new int[1]);
    }

    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
      assertThat(start.isEmpty() ? 0 : position(start.get()))
          .isBetween(committed[0], position(end));
      return super.getBatch(start, end);
    }

    @Override
    public void commit(Offset end) {
      assertThat(position(end)).isGreaterThanOrEqualTo(committed[0]);
      committed[0] = position(end);
    }
  }
}
