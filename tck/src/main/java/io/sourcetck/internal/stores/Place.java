package io.sourcetck.internal.stores;

import io.sourcetck.FixtureContext;
import io.sourcetck.internal.stores.StoreSpec.Part;
import io.sourcetck.internal.trace.Transcript.Note;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;

/** Where one store lies: a fixture's, or one that is made for a trial. */
record Place(
    StoreSpec spec,
    FixtureContext context,
    String name,
    Path directory,
    Instant created,
    Consumer<Note> notes) {
  static Place of(StoreSpec spec, FixtureContext context, Consumer<Note> notes) {
    return new Place(
        spec,
        context,
        context.name(),
        context.directory().resolve("store"),
        Instant.now().truncatedTo(ChronoUnit.SECONDS),
        notes);
  }

  Place forTrial(int number) {
    return new Place(
        spec,
        context,
        name + "t" + number,
        context.directory().resolve("trial" + number),
        created,
        note -> {});
  }

  boolean isOfATrial() {
    return !name.equals(context.name());
  }

  SparkSession spark() {
    return context.spark();
  }

  Blanks blanks() {
    Blanks own = new Blanks(Map.of()).with("name", name).with("dir", directory.toString());
    return own.with("table", own.fill(spec.table()))
        .with("url", own.fill(spec.url()))
        .with("created", created.toString())
        .with("now", () -> "" + System.currentTimeMillis());
  }

  Map<String, String> filled(Part part) {
    return blanks().fill(spec.all(part));
  }
}
