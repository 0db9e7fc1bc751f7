/** Puts what an exploration found into a report and its replay files. */
@NullMarked
package io.sourcetck.internal.run.assemble;

import org.jspecify.annotations.NullMarked;
