/**
 * The command line. Only {@link io.sourcetck.internal.cli.Worker} and what it calls may touch
 * Spark: the commands themselves run with no Spark on the class path.
 */
@NullMarked
package io.sourcetck.internal.cli;

import org.jspecify.annotations.NullMarked;
