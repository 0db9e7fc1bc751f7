package io.sourcetck.reference.conformance;

import io.sourcetck.Profile;

class PlainReferenceConformanceTest extends BuiltInSubjectTest {
  PlainReferenceConformanceTest() {
    super(new PlainReferenceSubject(), Profile.QUICK);
  }
}
