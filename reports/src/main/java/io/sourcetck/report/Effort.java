package io.sourcetck.report;

/**
 * How much a run explored, and where its time went. The three times add up to the whole run.
 *
 * @param plannedHistories the histories that the profile asks for
 * @param histories the histories played, not counting replays while shrinking
 * @param steps the steps in them
 * @param batches the batches read and checked
 * @param rows the rows in those batches
 * @param restarts clean restarts and crashes
 * @param fixtureMillis time in the fixture
 * @param sourceMillis time in the source and in Spark, waiting for data included
 * @param kitMillis the rest: generating, judging and reporting
 * @param shrinkMillis the part of the whole that went into shrinking failures
 */
public record Effort(
    int plannedHistories,
    int histories,
    long steps,
    long batches,
    long rows,
    long restarts,
    long fixtureMillis,
    long sourceMillis,
    long kitMillis,
    long shrinkMillis) {}
