/** All that touches Spark's API: the session, loaded streams, the two source APIs and row jobs. */
@NullMarked
package io.sourcetck.internal.drive.spark;

import org.jspecify.annotations.NullMarked;
