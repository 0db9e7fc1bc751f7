/** Runs a subject: plays its histories, investigates what fails, and assembles the report. */
@NullMarked
package io.sourcetck.internal.run;

import org.jspecify.annotations.NullMarked;
