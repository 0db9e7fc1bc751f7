/** The values behind {@code Settings}, as the rest of the kit reads them. */
@NullMarked
package io.sourcetck.internal.config;

import org.jspecify.annotations.NullMarked;
