package io.sourcetck.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogOffsetTest {
  @Test
  void survivesItsJson() {
    LogOffset offset = new LogOffset(3, 0, Long.MAX_VALUE);
    assertThat(offset.json()).isEqualTo("{\"version\":2,\"positions\":[3,0,9223372036854775807]}");
    assertThat(LogOffset.parse(offset.json())).isEqualTo(offset);
  }

  @Test
  void readsVersionOne() {
    assertThat(LogOffset.parse("{\"version\":1,\"positions\":\"3,5\"}"))
        .isEqualTo(new LogOffset(3, 5));
    assertThat(LogOffset.parse("{\"version\":1,\"positions\":\"\"}")).isEqualTo(LogOffset.ZERO);
  }

  @Test
  void refusesANewerVersion() {
    assertThatThrownBy(() -> LogOffset.parse("{\"version\":3}"))
        .hasMessageContaining("has version 3, but this release reads up to version 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "7",
        "{",
        "{\"version\":2}",
        "{\"version\":2,\"positions\":[-1]}",
        "{\"version\":2,\"positions\":[1.5]}",
        "{\"version\":2,\"positions\":4}"
      })
  void refusesWhatIsNoOffset(String json) {
    assertThatThrownBy(() -> LogOffset.parse(json)).hasMessageStartingWith("Not an offset");
  }

  @Test
  void anEmptyPartitionDoesNotMoveIt() {
    assertThat(new LogOffset(3, 0)).isEqualTo(new LogOffset(3));
  }

  @Test
  void aLimitIsSharedAmongThePartitions() {
    assertThat(LogOffset.ZERO.advance(new LogOffset(50, 1, 50), 9))
        .isEqualTo(new LogOffset(4, 1, 4));
    assertThat(LogOffset.ZERO.advance(new LogOffset(1, 2), 1)).isEqualTo(new LogOffset(0, 1));
  }

  @Test
  void aHugeLimitDoesNotOverflow() {
    assertThat(new LogOffset(5).advance(new LogOffset(9), Long.MAX_VALUE))
        .isEqualTo(new LogOffset(9));
  }
}
