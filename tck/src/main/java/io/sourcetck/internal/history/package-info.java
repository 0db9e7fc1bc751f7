/** What the kit plans to do to a source, as immutable values that know nothing of Spark. */
@NullMarked
package io.sourcetck.internal.history;

import org.jspecify.annotations.NullMarked;
