package io.sourcetck.reference.conformance;

import io.sourcetck.Profile;

class V2ReferenceConformanceTest extends BuiltInSubjectTest {
  V2ReferenceConformanceTest() {
    super(new V2ReferenceSubject(), Profile.QUICK);
  }
}
