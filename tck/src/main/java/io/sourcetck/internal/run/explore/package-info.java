/** Plays a run's histories in order, and turns what goes wrong into one finding for each fault. */
@NullMarked
package io.sourcetck.internal.run.explore;

import org.jspecify.annotations.NullMarked;
