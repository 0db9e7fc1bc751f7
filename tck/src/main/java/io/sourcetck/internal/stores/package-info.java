/**
 * What stands behind a ready-made store: one backend for each kind, and the rows that they hold.
 */
@NullMarked
package io.sourcetck.internal.stores;

import org.jspecify.annotations.NullMarked;
