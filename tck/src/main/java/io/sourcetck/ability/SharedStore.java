package io.sourcetck.ability;

/**
 * Declares that another JVM can reach the store through the stream's options. {@code
 * batch-on-another-node} then fails, where it would be not applicable, if that JVM sees no data.
 */
public interface SharedStore {}
