package io.sourcetck.zoo;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The features of a zoo source. They add to those of its superclasses. */
@Retention(RetentionPolicy.RUNTIME)
@interface With {
  Feature[] value();
}
