package io.sourcetck.reference.conformance;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import java.io.IOException;

/** The reference source in its V1 form with admission control, with every ability. */
public final class ReferenceSubject implements SourceSubject {

  @Override
  public SourceFixture newFixture(FixtureContext context) throws IOException {
    return new LogFixture("reference-log", context);
  }

  @Override
  public Settings settings() {
    return Settings.defaults()
        .withSideBySide()
        .withLimitOption("maxRowsPerTrigger", Long.MAX_VALUE)
        .withLatestOption(LogFixture.START_OPTION, "latest");
  }
}
