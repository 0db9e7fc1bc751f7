package io.sourcetck.testing;

import io.sourcetck.SourceApi;
import io.sourcetck.SourceSubject;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.drive.Discoveries;
import io.sourcetck.internal.drive.Stage;
import io.sourcetck.internal.drive.guard.Stopwatch;

/** Plays single histories, for tests of the parts below a whole run. */
public final class Stages {

  private Stages() {}

  public static Stage open(SourceSubject subject) {
    Target target = new Target("test", subject, Config.defaults(), null, SourceApi.AUTO);
    return new Stage(target, new Discoveries(), new Stopwatch(), false);
  }
}
