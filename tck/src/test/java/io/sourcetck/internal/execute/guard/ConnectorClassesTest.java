package io.sourcetck.internal.execute.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.apache.spark.sql.execution.streaming.FileStreamSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectorClassesTest {
  @Test
  void aSourceInSparksPackageIsToldFromSparkAndFromALibrary() {
    String source = FileStreamSource.class.getName();
    Exception thrown = new IllegalStateException();
    thrown.setStackTrace(
        Stream.of(
                "com.fasterxml.jackson.databind.ObjectMapper",
                "org.apache.spark.sql.errors.QueryCompilationErrors$",
                source,
                FileStreamSource.class.getPackageName() + ".MicroBatchExecution")
            .map(name -> new StackTraceElement(name, "run", "A.scala", 1))
            .toArray(StackTraceElement[]::new));

    assertThat(ConnectorClasses.in(thrown)).containsExactly(source);
  }

  @ParameterizedTest
  @CsvSource({
    "com.shop.spark, com.shop.client.Api, true",
    "com.shop.spark, org.bson.Reader, false",
    "shop, shop.util.Json, true",
    "org.apache.spark.sql.shop, org.apache.spark.sql.shop.Errors$, true",
    "org.apache.shop.spark, org.apache.parquet.Reader, false",
    "org.apache.shop.spark, org.apache.shop.shaded.jackson.Parser, false",
    "io.shop.spark, io.shop.com.fasterxml.jackson.Parser, false"
  })
  void aLibraryInTheConnectorsJarIsNotTheConnector(String source, String name, boolean own) {
    assertThat(ConnectorClasses.hasTheVendorOf(source, name)).isEqualTo(own);
  }
}
