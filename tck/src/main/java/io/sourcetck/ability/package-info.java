/** What else a store can do. A fixture implements any of these; each unlocks more checks. */
@NullMarked
package io.sourcetck.ability;

import org.jspecify.annotations.NullMarked;
