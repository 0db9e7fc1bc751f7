/** What a run found, as values that are stored, rendered and gated without Spark or JUnit. */
@NullMarked
package io.sourcetck.report;

import org.jspecify.annotations.NullMarked;
