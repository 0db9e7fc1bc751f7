/** The kit's own trouble on the way to a store: in its file system, and in a relay. */
@NullMarked
package io.sourcetck.internal.execute.trouble;

import org.jspecify.annotations.NullMarked;
