package io.sourcetck.internal.trace;

import io.sourcetck.internal.plan.Trouble;

/**
 * A call on its way to the store that could have met this trouble.
 *
 * @param nth its place among such calls of its step, from 1
 * @param site the same for calls that come from one place in the code
 */
public record Opening(Trouble trouble, int nth, int site) {}
