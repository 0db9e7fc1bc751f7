package io.sourcetck.internal.execute.node;

import java.io.Serializable;

/**
 * Work for another JVM of the kit. It and its answer hold only the JDK's classes and the kit's,
 * since that JVM may have another Spark.
 */
public interface NodeCall<R> extends Serializable {
  R answerOn(Node node);
}
