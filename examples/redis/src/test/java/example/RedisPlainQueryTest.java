package example;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The finding that takes two queries, and so has no reproduction, and its workaround. */
class RedisPlainQueryTest {
  @RegisterExtension static final PlainSpark SPARK = new PlainSpark(Entries.SPARK_SETTINGS);

  @Test
  void aSecondQueryTakesTheRowsOfTheFirstOnesBatch(@TempDir Path folder) throws Exception {
    try (Entries entries = new Entries("orders")) {
      PlainQuery first =
          new PlainQuery(folder.resolve("first"), () -> entries.readStream(SPARK.session()));
      PlainQuery second =
          new PlainQuery(folder.resolve("second"), () -> entries.readStream(SPARK.session()));
      entries.append(List.of(1L));

      first.runAvailableNow(batch -> second.catchUp());

      assertThat(second.delivered("id")).containsExactly(1L);
      assertThat(first.delivered("id")).isEmpty();
    }
  }

  @Test
  void queriesInGroupsOfTheirOwnEachGetTheRows(@TempDir Path folder) throws Exception {
    try (Entries entries = new Entries("payments")) {
      PlainQuery first =
          new PlainQuery(folder.resolve("first"), () -> entries.readStream(SPARK.session(), "a"));
      PlainQuery second =
          new PlainQuery(folder.resolve("second"), () -> entries.readStream(SPARK.session(), "b"));
      entries.append(List.of(1L));

      first.runAvailableNow(batch -> second.catchUp());

      assertThat(second.delivered("id")).containsExactly(1L);
      assertThat(first.delivered("id")).containsExactly(1L);
    }
  }
}
