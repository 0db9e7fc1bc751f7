/** What happened when a history was played, as immutable values that know nothing of Spark. */
@NullMarked
package io.sourcetck.internal.trace;

import org.jspecify.annotations.NullMarked;
