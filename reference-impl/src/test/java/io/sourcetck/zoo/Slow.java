package io.sourcetck.zoo;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Leaves a source to {@code mvn verify -Pslow}, so that the default build stays short. */
@Retention(RetentionPolicy.RUNTIME)
@interface Slow {}
