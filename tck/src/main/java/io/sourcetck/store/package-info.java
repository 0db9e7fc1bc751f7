/** Ready-made stores, which check a connector with no fixture of your own. */
@NullMarked
package io.sourcetck.store;

import org.jspecify.annotations.NullMarked;
