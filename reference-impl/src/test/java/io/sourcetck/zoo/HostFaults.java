package io.sourcetck.zoo;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.streaming.Offset;

/** Sources that go wrong only on an executor, on another clock, after a kill, or in an upgrade. */
final class HostFaults {
  private HostFaults() {}

  @Breaks(rule = "tasks-run-on-executors", says = "no client", cause = "only the driver's JVM has")
  @With({Feature.DURABLE, Feature.SECOND_JVM})
  @Slow
  static class TaskUsesTheDriversClient extends ZooSource {
    private static final Set<String> CLIENTS = ConcurrentHashMap.newKeySet();

    @Override
    Dataset<Row> batch(long from, long to) {
      CLIENTS.add(store.path);
      return inTask(
          any -> {
            check(CLIENTS.contains(any.path), "no client");
            return idsOf(any.read(from, to)).iterator();
          });
    }
  }

  @Breaks(rule = "clock-may-be-behind", says = "twice", cause = "follows the driver's clock")
  @Slow
  static class OffsetIsTheDriversClock extends StampedSource {
    @Override
    long head() {
      return now();
    }
  }

  @Breaks(rule = "kill-is-survived", says = "is in use", cause = "relies on stop")
  @Slow
  static class OnlyStopFreesItsLock extends SubscribingSource {
    @Override
    void subscribe(Path file) {
      check(!Files.exists(file), "the subscription is in use");
      super.subscribe(file);
    }
  }

  @Breaks(rule = "kill-leaves-nothing", says = "leaves something in the store", cause = "new name")
  @Slow
  static class SubscribesUnderARandomName extends SubscribingSource {
    @Override
    String name() {
      return "subscription " + UUID.randomUUID();
    }
  }

  @Breaks(rule = "upgrade-is-exact", says = "never reach|lacks", cause = "means something else")
  @Slow
  static class CountBecomesTheLastIndex extends ReleasedSource {
    @Override
    Offset offsetAt(long position) {
      return super.offsetAt(isEarlier ? position : position - 1);
    }

    @Override
    long positionOf(org.apache.spark.sql.connector.read.streaming.Offset offset) {
      return super.positionOf(offset) + (isEarlier ? 0 : 1);
    }
  }

  @Breaks(rule = "downgrade-is-exact", says = "does not resume this one's checkpoint")
  @Slow
  static class HasNoWayBack extends ReleasedSource {
    @Override
    Offset offsetAt(long position) {
      return isEarlier ? Position.spelled("" + position) : super.offsetAt(position);
    }

    @Override
    long positionOf(org.apache.spark.sql.connector.read.streaming.Offset offset) {
      return isEarlier ? Long.parseLong(offset.json()) : super.positionOf(offset);
    }
  }
}
