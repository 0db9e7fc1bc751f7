package io.sourcetck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sourcetck.FixtureContext;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import org.junit.jupiter.api.Test;

class SubjectsTest {
  @Test
  void aPrivateNestedClassLoadsByEitherSpelling() {
    assertThat(Subjects.load(Hidden.class.getName())).isInstanceOf(Hidden.class);
    assertThat(Subjects.load(Hidden.class.getCanonicalName())).isInstanceOf(Hidden.class);
  }

  @Test
  void eachMistakeGetsOneLine() {
    assertRefused("com.example.Absent", "Class com.example.Absent is not on the class path");
    assertRefused("target/Subject.class", "is not on the class path");
    assertRefused(String.class.getName(), "does not implement io.sourcetck.SourceSubject");
    assertRefused(Base.class.getName(), "is abstract");
    assertRefused(NeedsUrl.class.getName(), "needs a constructor with no parameters");
    assertRefused(Throws.class.getName(), "failed: java.lang.IllegalStateException: no broker");
    assertRefused(ThrowsWhenLoaded.class.getName(), "failed: java.lang.NumberFormatException");
  }

  private static void assertRefused(String name, String message) {
    assertThatThrownBy(() -> Subjects.load(name))
        .isInstanceOf(CommandException.class)
        .hasMessageContaining(name)
        .hasMessageContaining(message)
        .hasMessageNotContaining("\n");
  }

  private abstract static class Base implements SourceSubject {
    @Override
    public SourceFixture newFixture(FixtureContext context) {
      throw new UnsupportedOperationException();
    }
  }

  private static final class Hidden extends Base {}

  private static final class NeedsUrl extends Base {
    NeedsUrl(String url) {}
  }

  private static final class Throws extends Base {
    Throws() {
      throw new IllegalStateException("no broker");
    }
  }

  private static final class ThrowsWhenLoaded extends Base {
    static final int PORT = Integer.parseInt("none");
  }
}
