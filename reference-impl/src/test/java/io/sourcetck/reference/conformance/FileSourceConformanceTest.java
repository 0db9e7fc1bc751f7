package io.sourcetck.reference.conformance;

import io.sourcetck.FixtureContext;
import io.sourcetck.Profile;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import io.sourcetck.junit.SourceConformanceTest;

class FileSourceConformanceTest extends SourceConformanceTest {
  private final SourceSubject subject = new FileSourceSubject();

  @Override
  public SourceFixture newFixture(FixtureContext context) throws Exception {
    return subject.newFixture(context);
  }

  @Override
  public Settings settings() {
    return subject.settings().withProfile(Profile.QUICK);
  }
}
