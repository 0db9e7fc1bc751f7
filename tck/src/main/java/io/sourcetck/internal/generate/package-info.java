/** Makes the histories of a run: fixed boundary scenarios, then ones that jqwik generates. */
@NullMarked
package io.sourcetck.internal.generate;

import org.jspecify.annotations.NullMarked;
