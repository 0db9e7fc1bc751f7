package io.sourcetck.reference.conformance;

import io.sourcetck.FixtureContext;
import io.sourcetck.Profile;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import io.sourcetck.junit.SourceConformanceTest;

/** Runs one of the command line's subjects as a JUnit class. */
abstract class BuiltInSubjectTest extends SourceConformanceTest {
  private final SourceSubject subject;
  private final Profile profile;

  BuiltInSubjectTest(SourceSubject subject, Profile profile) {
    this.subject = subject;
    this.profile = profile;
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) throws Exception {
    return subject.newFixture(context);
  }

  @Override
  public Settings settings() {
    return subject.settings().withProfile(profile);
  }
}
