package io.sourcetck.zoo;

import org.apache.spark.sql.connector.read.streaming.SupportsTriggerAvailableNow;

/** A correct V1 source that supports {@code Trigger.AvailableNow}. */
abstract class AvailableNowSource extends LimitedSource implements SupportsTriggerAvailableNow {
  Long endOfTrigger;

  @Override
  public void prepareForTriggerAvailableNow() {
    origin();
    endOfTrigger = super.head();
  }

  @Override
  long head() {
    return endOfTrigger == null ? super.head() : endOfTrigger;
  }
}
