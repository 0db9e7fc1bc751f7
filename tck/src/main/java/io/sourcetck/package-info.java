/** What a source's author writes and calls: a subject, its fixture and its settings. */
@NullMarked
package io.sourcetck;

import org.jspecify.annotations.NullMarked;
