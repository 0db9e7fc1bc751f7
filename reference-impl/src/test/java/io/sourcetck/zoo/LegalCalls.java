package io.sourcetck.zoo;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReportsSourceMetrics;

/** Correct sources that rely on what Spark really does, and get its rarer calls right. */
final class LegalCalls {
  private LegalCalls() {}

  /** It has no offset until it has data, so Spark never plans an empty range for it. */
  @Slow
  static class V2RefusesAnEmptyRange extends ZooStream {
    @Override
    List<Long> ids(long from, long to) {
      check(from < to, "start is not before end");
      return super.ids(from, to);
    }
  }

  /** Spark has run a frame by the time that it asks for the next. */
  @Slow
  static class FreesTheLastFramesBuffer extends ZooSource {
    private String buffer = "none";

    @Override
    Dataset<Row> frame(List<Long> ids) {
      store.counter(buffer).set(0);
      String own = UUID.randomUUID().toString();
      buffer = own;
      store.counter(own).set(1);
      return inTask(
          there -> {
            check(there.counter(own).get() == 1, "the buffer has been freed");
            return ids.iterator();
          });
    }
  }

  /** A bare number has one spelling, so equal offsets come only in the frame that Spark drops. */
  @Slow
  static class EmptyDataFrameForEqualOffsets extends ZooSource {
    @Override
    org.apache.spark.sql.execution.streaming.Offset offsetAt(long position) {
      return Position.spelled(Long.toString(position));
    }

    @Override
    Dataset<Row> batch(long from, long to) {
      return from == to ? spark.emptyDataFrame() : super.batch(from, to);
    }
  }

  @Slow
  static class PrunesAndFilters extends RelationSource {}

  @Slow
  static class RenamesItsMetadataIntoPlace extends HadoopMetadataSource {}

  @Slow
  static class WritesItsMetadataThroughAFileContext extends HadoopMetadataSource {
    @Override
    void put(Path file, String text) throws IOException {
      FileContext files = FileContext.getFileContext(file.toUri(), hadoop());
      Path draft = file.suffix(".draft");
      try (OutputStream out =
          files.create(
              draft,
              EnumSet.of(CreateFlag.CREATE, CreateFlag.OVERWRITE),
              Options.CreateOpts.createParent())) {
        out.write(text.getBytes(StandardCharsets.UTF_8));
      }
      files.rename(draft, file);
    }
  }

  /** Its poll throws what Spark knows, and its fetch finishes and then sets the flag again. */
  @Slow
  static class HandsAnInterruptOn extends ZooSource implements ReportsSourceMetrics {
    @Override
    long head() {
      CallFaults.waitOrThrow(this);
      return super.head();
    }

    @Override
    List<Long> ids(long from, long to) {
      if (!CallFaults.waitsForTheStore(this)) {
        Thread.currentThread().interrupt();
      }
      return super.ids(from, to);
    }

    @Override
    public Map<String, String> metrics(Optional<Offset> newest) {
      return Map.of("at", "" + newest.map(this::positionOf).orElse(0L));
    }
  }

  /** Like a queue's consumer, it takes records out of the store and keeps them in its metadata. */
  @Slow
  static class MovesRecordsIntoItsOwnLog extends ZooSource {
    @Override
    long head() {
      long end = store.end();
      save("first", load("first").orElse(store.counter("taken").get()));
      save("kept", end - load("first").orElseThrow());
      store.counter("taken").set(end);
      return load("kept").orElseThrow();
    }

    @Override
    List<Long> ids(long from, long to) {
      long first = load("first").orElseThrow();
      return super.ids(first + from, first + to);
    }
  }

  /** Like a file source's, its tasks fail if the files of their plan have been rewritten. */
  @With(Feature.COMPACTION)
  @Slow
  static class TaskFailsOnRewrittenFiles extends ZooSource {
    @Override
    Dataset<Row> frame(List<Long> ids) {
      int planned = store.compactions().size();
      return inTask(
          there ->
              ids.stream()
                  .peek(id -> check(there.compactions().size() == planned, "no such file"))
                  .iterator());
    }
  }

  @With(Feature.LATEST_OPTION)
  @Slow
  static class RefusesAChangedStartOption extends ZooSource {
    @Override
    void started() {
      long mode = startsAtLatest() ? 1 : 0;
      check(load("mode").orElse(mode) == mode, "the start option differs from the checkpoint's");
      save("mode", mode);
    }
  }
}
