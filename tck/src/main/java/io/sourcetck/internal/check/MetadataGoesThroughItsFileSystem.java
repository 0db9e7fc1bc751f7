package io.sourcetck.internal.check;

import io.sourcetck.internal.model.StoreModel;
import io.sourcetck.internal.trace.Event.MetadataFound;
import io.sourcetck.internal.trace.Event.MetadataLeftBehind;
import io.sourcetck.internal.trace.Event.MetadataWritten;
import io.sourcetck.internal.trace.Trace;

/** Files that appear under the metadata path were written through that path's file system. */
final class MetadataGoesThroughItsFileSystem implements Check {
  @Override
  public void apply(Trace trace, StoreModel model, Observations seen) {
    trace.each(
        MetadataFound.class,
        (found, at) -> {
          if (!trace.has(MetadataWritten.class)) {
            String message =
                "The source writes its metadata straight to the local disk, and not through the metadata path's Hadoop file system. With a checkpoint on HDFS or S3, another node would not find it."
                    + (trace.has(MetadataLeftBehind.class)
                        ? " The kit restarts the source without these files, and fails it if a row is then lost or repeated."
                        : "");
            seen.add(
                Anomaly.of(Symptom.METADATA_PAST_ITS_FILE_SYSTEM, at, message)
                    .breaking(Rule.METADATA_ON_ANY_FILE_SYSTEM));
          }
        });
  }
}
