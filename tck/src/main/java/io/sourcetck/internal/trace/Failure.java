package io.sourcetck.internal.trace;

import java.io.Serializable;

/**
 * A call that threw, hung or returned something unusable.
 *
 * @param message a sentence that names the call
 */
public record Failure(Call call, String message, String stack, boolean hung)
    implements Serializable {}
