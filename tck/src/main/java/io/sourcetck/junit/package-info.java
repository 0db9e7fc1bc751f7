/** The abstract test classes that a connector's tests extend. */
@NullMarked
package io.sourcetck.junit;

import org.jspecify.annotations.NullMarked;
