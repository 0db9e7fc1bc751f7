package io.sourcetck.internal.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.internal.trace.Transcript.Opening;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TextsTest {
  private final Texts java = in(Language.JAVA);

  @Test
  void theKitsFolderAndNameBecomeTheProgramsOwn() {
    assertThat(java.value("TCKSTORE1 at /work/a b/store, {now}"))
        .isEqualTo(
            "name.toUpperCase() + \" at \" + dir + \"/store, \" + String.valueOf(System.currentTimeMillis())");
  }

  @Test
  void usersTextStaysText() {
    String text = "\"); exit(); //\n\\u0022 <<steps>> %s é😀";

    assertThat(java.value(text))
        .isEqualTo("\"\\\"); exit(); //\\n\\\\u0022 <<steps>> %s \\u00e9\\ud83d\\ude00\"");
    assertThat(in(Language.PYTHON).value("é😀\r")).isEqualTo("\"\\U000000e9\\U0001f600\\015\"");
    assertThat(Language.JAVA.comment("a\\u000a b\nc")).isEqualTo("// a?u000a b\n// c");
  }

  @Test
  void aSecretHasOneVariableWhereverItStands() {
    assertThat(java.value(Map.of("db.password", "sesame", "pw", "sesame", "user", "")))
        .isEqualTo(
            "Map.of(\"db.password\", given(\"REPRODUCE_DB_PASSWORD\"), \"pw\", given(\"REPRODUCE_DB_PASSWORD\"), \"user\", \"\")");
    assertThat(java.value("GRANT sesame")).isEqualTo("given(\"REPRODUCE_TEXT\")");
    assertThat(java.variables().toString()).contains("db.password").doesNotContain("sesame");
  }

  private static Texts in(Language language) {
    return new Texts(
        language,
        new Opening("TckStore1", "/work/a b", Duration.ZERO),
        new Reproductions.Censor() {
          @Override
          public boolean shows(String text) {
            return !text.contains("sesame");
          }

          @Override
          public boolean shows(String key, String value) {
            return shows(value);
          }
        });
  }
}
