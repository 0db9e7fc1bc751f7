/** Writes the program that shows a fault with a plain query, from the trace of a real one. */
@NullMarked
package io.sourcetck.internal.reproduce;

import org.jspecify.annotations.NullMarked;
