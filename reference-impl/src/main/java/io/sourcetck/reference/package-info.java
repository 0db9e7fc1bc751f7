/**
 * A streaming source to copy: a durable, partitioned, append-only log on Hadoop's file system API.
 * Start reading at {@code PlainLogSource}. Nothing in this package depends on the kit.
 */
@NullMarked
package io.sourcetck.reference;

import org.jspecify.annotations.NullMarked;
