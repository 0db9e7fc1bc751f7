package io.sourcetck.zoo;

import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A correct V1 source that keeps a subscription in its store, named for its checkpoint. */
@With({Feature.DURABLE, Feature.SECOND_JVM})
abstract class SubscribingSource extends ZooSource {
  private Path subscription;

  String name() {
    return "subscription " + metadataPath.hashCode();
  }

  void subscribe(Path file) {
    Disk.write(file, "");
  }

  @Override
  void started() {
    subscription = Path.of(store.path, name());
    subscribe(subscription);
  }

  @Override
  long head() {
    store = Store.at(store.path);
    return super.head();
  }

  @Override
  public void stop() {
    FileUtils.deleteQuietly(subscription.toFile());
  }
}
