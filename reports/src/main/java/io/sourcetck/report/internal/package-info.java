/** Judging, storing and rendering reports. Nothing here is a public promise. */
@NullMarked
package io.sourcetck.report.internal;

import org.jspecify.annotations.NullMarked;
