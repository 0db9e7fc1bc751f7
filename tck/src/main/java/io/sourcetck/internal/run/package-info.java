/** Runs a subject: has it explored, has the report assembled, and writes it. */
@NullMarked
package io.sourcetck.internal.run;

import org.jspecify.annotations.NullMarked;
