/** The {@code code-*} hints, read from a connector's bytecode with no Spark session. */
@NullMarked
package io.sourcetck.internal.code;

import org.jspecify.annotations.NullMarked;
