package io.sourcetck.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Log.open",
        "Store$Log.open",
        "Log$1.open",
        "Log.lambda$open$3",
        "Log$.open",
        "Log$.$anonfun$open$6$adapted",
        "Log.open$lzycompute",
        "Log.open$lzyINIT1",
        "Log.open$default$2",
        "Log.open$",
        "Log$$anon$1.open",
        "Log.com$shop$Log$$open",
        "Log.$anonfun$com$shop$Log$$open$1",
        "Log.open$mcJ$sp"
      })
  void aNameIsTheClassAndMethodAsTheAuthorWroteThem(String compiled) {
    assertThat(Frames.plainName("com.shop." + compiled + "(Log.scala:7)")).isEqualTo("Log.open");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/home/app/shop", "/env/lib/python3.12/site-packages/shop"})
  void aPythonSourcesFramesAreNotThoseOfItsClient(String folder) {
    String stack =
        """
        Traceback (most recent call last):
          File "/env/lib/python3.12/site-packages/pyspark/worker.py", line 1, in main
          File "%s/reader.py", line 7, in read
          File "/env/lib/python3.12/site-packages/requests/api.py", line 9, in get
        """
            .formatted(folder);

    assertThat(Frames.ofThePythonSource(stack)).containsExactly("reader.read(reader.py:7)");
  }

  @Test
  void aConstructorIsNamedWithoutItsBrackets() {
    assertThat(Frames.plainName("com.shop.Log.<init>(Log.java:7)")).isEqualTo("Log.init");
  }
}
