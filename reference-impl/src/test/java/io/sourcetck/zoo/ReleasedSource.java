package io.sourcetck.zoo;

/** A correct V1 source with two releases, which both log the count of records. */
@With({Feature.DURABLE, Feature.EARLIER_RELEASE})
abstract class ReleasedSource extends ZooSource {
  final boolean isEarlier = EarlierRelease.isThisOne();

  /** Another JVM has only what the file held when it last looked. */
  @Override
  long head() {
    store = Store.at(store.path);
    return super.head();
  }
}
