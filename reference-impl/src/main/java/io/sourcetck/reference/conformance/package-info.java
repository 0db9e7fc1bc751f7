/** Subjects for the kit: each form of the reference source, and Spark's own file source. */
@NullMarked
package io.sourcetck.reference.conformance;

import org.jspecify.annotations.NullMarked;
