package io.sourcetck.zoo;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import java.time.Duration;

/**
 * A source that hands rows to its tasks through a static field. It works in one JVM, and loses its
 * rows on a cluster or after a restart on another node.
 */
public final class RowsInStaticField implements SourceSubject {

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return new ZooSubject(RestartFaults.TasksReadAStaticField.class).newFixture(context);
  }

  @Override
  public Settings settings() {
    return Settings.defaults().withFailFast().withVisibilityDeadline(Duration.ofSeconds(1));
  }
}
