package io.sourcetck.ability;

import java.util.Optional;

/**
 * A source whose checkpoints may hold offsets in an earlier format. Adds these to {@code
 * batch-empty-for-equivalent-offsets}.
 */
public interface OlderOffsets {

  /** The same position as an earlier release wrote it, or empty if that format cannot hold it. */
  Optional<String> olderSpelling(String offsetJson) throws Exception;
}
