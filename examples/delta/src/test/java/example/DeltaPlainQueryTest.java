package example;

import static org.assertj.core.api.Assertions.assertThat;

import example.DeltaTable.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The finding that has no reproduction, shown with no part of the kit. */
class DeltaPlainQueryTest {
  @RegisterExtension static final PlainSpark SPARK = new PlainSpark(DeltaTable.SPARK_SETTINGS);

  @TempDir private Path folder;

  @ParameterizedTest
  @EnumSource
  void aRestartOfTheSameDataFrameCutsAWidenedNumberDown(Kind kind) throws Exception {
    DeltaTable table = new DeltaTable(SPARK.session(), folder, kind);
    Map<String, String> options = Map.of("readChangeFeed", "" + (kind == Kind.CHANGE_FEED));
    // With nothing before the select, Spark's optimizer trips over the change feed's wide column.
    Dataset<Row> loadedOnce =
        table.stream(SPARK.session(), options).repartition(1).select("amount");
    PlainQuery query = new PlainQuery(folder, () -> loadedOnce);
    table.append(List.of(1L));
    query.catchUp();
    table.widenAmount();
    table.append(List.of((1L << 32) + 5));
    query.catchUp();

    assertThat(query.delivered("amount")).containsExactly(1, 5);
  }
}
