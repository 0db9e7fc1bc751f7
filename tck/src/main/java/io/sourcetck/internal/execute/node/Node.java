package io.sourcetck.internal.execute.node;

import io.sourcetck.internal.reach.ReachMeter;
import java.time.Duration;
import org.apache.spark.sql.SparkSession;

/**
 * What a call has at hand in the other JVM.
 *
 * @param earlierRelease the class path of the earlier release, if this JVM plays it
 */
public record Node(
    SparkSession spark, Duration callDeadline, ReachMeter reach, String earlierRelease) {}
