/** Plays a history against a real source on real Spark, and records a trace. It judges nothing. */
@NullMarked
package io.sourcetck.internal.drive;

import org.jspecify.annotations.NullMarked;
