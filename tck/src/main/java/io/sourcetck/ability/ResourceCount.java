package io.sourcetck.ability;

/** A store that knows how many clients are open. Adds leaks to {@code stop-releases}. */
public interface ResourceCount {

  /** The connections, files or other resources that are open right now. */
  long openResources() throws Exception;
}
