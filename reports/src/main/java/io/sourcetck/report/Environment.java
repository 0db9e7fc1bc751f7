package io.sourcetck.report;

/**
 * The versions that a run used.
 *
 * @param kit the version of source-tck
 * @param spark the version of Spark
 * @param scala the version of Scala
 * @param java the version of Java
 */
public record Environment(String kit, String spark, String scala, String java) {}
