/** Makes a failing history small. It is handed its check, and knows nothing of sources or rules. */
@NullMarked
package io.sourcetck.internal.run.shrink;

import org.jspecify.annotations.NullMarked;
