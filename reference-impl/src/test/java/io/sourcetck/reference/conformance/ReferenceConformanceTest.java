package io.sourcetck.reference.conformance;

import io.sourcetck.Profile;

class ReferenceConformanceTest extends BuiltInSubjectTest {
  ReferenceConformanceTest() {
    super(new ReferenceSubject(), Profile.STANDARD);
  }
}
