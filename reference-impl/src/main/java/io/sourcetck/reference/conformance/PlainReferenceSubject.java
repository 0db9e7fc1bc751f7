package io.sourcetck.reference.conformance;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import java.io.IOException;

/** The reference source in its plain {@code getOffset} form. */
public final class PlainReferenceSubject implements SourceSubject {

  @Override
  public SourceFixture newFixture(FixtureContext context) throws IOException {
    return new LogFixture("reference-log-plain", context);
  }

  @Override
  public Settings settings() {
    return Settings.defaults().withLatestOption(LogFixture.START_OPTION, "latest");
  }
}
