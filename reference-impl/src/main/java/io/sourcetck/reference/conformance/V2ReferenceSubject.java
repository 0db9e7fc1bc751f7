package io.sourcetck.reference.conformance;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import java.io.IOException;

/** The reference source as a DataSource V2 {@code MicroBatchStream}. */
public final class V2ReferenceSubject implements SourceSubject {

  @Override
  public SourceFixture newFixture(FixtureContext context) throws IOException {
    return new LogFixture("reference-log-v2", context);
  }

  @Override
  public Settings settings() {
    return new ReferenceSubject().settings();
  }
}
