package io.sourcetck.reference.conformance;

import io.sourcetck.Profile;

class FileSourceConformanceTest extends BuiltInSubjectTest {
  FileSourceConformanceTest() {
    super(new FileSourceSubject(), Profile.QUICK);
  }
}
