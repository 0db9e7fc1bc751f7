package io.sourcetck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Waiver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyFileTest {
  private static final Environment ENVIRONMENT = new Environment(Map.of("KEY", "open-sesame"));
  private static final String CLEAN =
      """
      # Orders
      format = parquet
      option.path = {dir}
      option.key = ${KEY}
      schema = id BIGINT,
        body STRING
      jars = lib/a.jar, lib/b.jar
      option-set.plain =
      option-set.small = size=1
      waiver.commit-bounds@small = It is known
      limit-option = maxFilesPerTrigger
      at-least-once = true
      strict = false
      """;

  @TempDir Path folder;

  @Test
  void fileSaysWhatASubjectCan() throws IOException {
    List<String> flags = flagsIn(CLEAN);
    VerifyFlags parsed = VerifyFlags.parse(flags);
    Config config = Config.of(parsed.readyStore(ENVIRONMENT).settings());

    assertThat(flags).contains("--schema=id BIGINT, body STRING", "--option=key=${KEY}");
    assertThat(parsed.jars).containsExactly(folder + "/lib/a.jar", folder + "/lib/b.jar");
    assertThat(parsed.strict).isFalse();
    assertThat(config.get(Config.OPTION_SETS))
        .isEqualTo(Map.of("plain", Map.of(), "small", Map.of("size", "1")));
    assertThat(config.get(Config.WAIVERS))
        .containsExactly(new Waiver("commit-bounds", "It is known", "small"));
    assertThat(config.get(Config.AT_LEAST_ONCE)).isTrue();
  }

  @Test
  void fileReadsTheSameAsUsersSaveIt() throws IOException {
    String typed =
        "\uFEFF"
            + CLEAN
                .replace("format = parquet", "Format=\"parquet\"  ")
                .replace("limit-option", "limit_option")
                .indent(2)
                .replace("\n", "\r\n");

    assertThat(flagsIn(typed)).isEqualTo(flagsIn(CLEAN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "optoin.path = x|Unknown key 'optoin'. Did you mean 'option'?",
        "hunter2|Expected key = value",
        "option = hunter2|Expected option.KEY = value",
        "seed.x = 1|Nothing can follow the key 'seed'",
        "profile = fast|'fast'",
        "delivery = every-chnage|Did you mean 'every-change'?",
        "waiver.commit-bound = known|Did you mean 'commit-bounds'?",
        "time-limit = 0|not positive",
        "option.key = ${NONE}|no variable NONE"
      })
  void mistakeNamesItsLine(String line, String message) {
    assertThatThrownBy(() -> flagsIn("format = parquet\n\n" + line))
        .isInstanceOf(CommandException.class)
        .hasMessageContainingAll("a.tck, line 3: ", message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void otherEncodingAndHugeFileAreRefused() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide.tck"), CLEAN, StandardCharsets.UTF_16);

    assertThatThrownBy(() -> VerifyFile.flagsIn(wide, ENVIRONMENT))
        .hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> flagsIn("#".repeat(2 << 20))).hasMessageContaining("over 1 MiB");
  }

  private List<String> flagsIn(String text) throws IOException {
    return VerifyFile.flagsIn(Files.writeString(folder.resolve("a.tck"), text), ENVIRONMENT);
  }
}
