/**
 * Judges traces, with no I/O. Checks turn a trace into observations, and {@code Rule} says which
 * rule an observation belongs to.
 */
@NullMarked
package io.sourcetck.internal.rules;

import org.jspecify.annotations.NullMarked;
