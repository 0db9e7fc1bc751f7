package example;

import io.sourcetck.SubjectLifecycle;
import io.sourcetck.ability.Outages;
import io.sourcetck.junit.SourceConformanceTest;
import io.sourcetck.store.ReadyStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;

/** A subject whose fixtures share one broker. */
abstract class OnABroker extends SourceConformanceTest implements SubjectLifecycle {
  private Path logs;
  private Broker broker;

  Broker broker() {
    return broker;
  }

  ReadyStore store() {
    ReadyStore store = ReadyStore.kafka(broker.address(), "kafka");
    for (Map.Entry<String, String> option : broker.readOptions().entrySet()) {
      store = store.withOption(option.getKey(), option.getValue());
    }
    return store;
  }

  Outages denialOf(String topic) {
    return new Outages() {
      @Override
      public void beginOutage() throws Exception {
        broker.deny(topic, true);
      }

      @Override
      public void endOutage() throws Exception {
        broker.deny(topic, false);
      }
    };
  }

  @Override
  public void setUp() throws Exception {
    logs = Files.createTempDirectory("broker");
    broker = Broker.start(logs);
  }

  @Override
  public void tearDown() throws Exception {
    if (broker != null) {
      broker.close();
    }
    Utils.delete(logs.toFile());
  }
}
