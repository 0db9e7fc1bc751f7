package io.sourcetck.internal.execute.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectorsTest {
  @ParameterizedTest
  @CsvSource({
    "delta-spark_2.12-3.3.2.jar, 3.3.2",
    "iceberg-spark-runtime-3.5_2.12-1.12.0.jar, 1.12.0",
    "hudi-spark3.5-bundle_2.12-1.0.2.jar, 1.0.2",
    "paimon-spark-3.5-1.2.0.jar, 1.2.0",
    "orders-1.0-SNAPSHOT.jar, 1.0-SNAPSHOT",
    "orders_2.13.jar,",
    "orders.jar,"
  })
  void theVersionIsTheLastInAJarsName(String jar, String version) {
    assertThat(Connectors.versionIn(jar).orElse(null)).isEqualTo(version);
  }
}
