package io.sourcetck.zoo;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.junit.SourceConformanceTest;

/**
 * A faulty subject written as a JUnit test, for checking that the command line takes such a class.
 * Its name keeps Surefire from running it.
 */
public class FaultyJupiterSubject extends SourceConformanceTest {

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return new ZooSubject(RangeFaults.InclusiveStart.class).newFixture(context);
  }

  @Override
  public Settings settings() {
    return Settings.defaults().withFailFast();
  }
}
