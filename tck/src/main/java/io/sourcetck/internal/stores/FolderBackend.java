package io.sourcetck.internal.stores;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Partitions;
import io.sourcetck.ability.Retention;
import io.sourcetck.ability.Transactions;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A folder of files, each of which is written out of sight and then moved in, as Spark's guide
 * demands.
 */
final class FolderBackend extends WriterBackend {
  private final Map<Path, List<Long>> files = new LinkedHashMap<>();
  private final Path folder;
  private final FileSystem system;
  private final boolean readsSubfolders;
  private boolean created;

  FolderBackend(Place place, Records records) throws IOException {
    super(place, records);
    Map<String, String> options = writeOptions();
    String path = options.get("path");
    if (path == null) {
      throw RunProblem.setup("A format of files needs the option path, as in path={dir}.");
    }
    this.folder = new Path(path);
    Configuration hadoop = place.spark().sessionState().newHadoopConf();
    options.forEach(hadoop::set);
    this.system = folder.getFileSystem(hadoop);
    this.readsSubfolders = Boolean.parseBoolean(options.get("recursiveFileLookup"));
  }

  @Override
  void create() throws IOException {
    if (system.exists(top())) {
      throw RunProblem.setup(
          "The folder " + top() + " is not the fixture's own: it is there already.");
    }
    created = true;
    system.mkdirs(folder);
    program.step("disk(%1$s).mkdirs(path(%1$s));", folder.toString());
    program.removal("disk(%1$s).delete(path(%1$s), true)", top().toString());
  }

  /** The highest folder of the path that only this fixture can have made. */
  private Path top() {
    Path top = folder;
    for (Path each = folder; each != null; each = each.getParent()) {
      top = each.getName().contains(place.name()) ? each : top;
    }
    return top;
  }

  @Override
  void append(List<Long> ids) throws IOException {
    publish(draft(ids), ids);
  }

  /** Spark passes over a name that begins with an underscore. */
  private Path draft(List<Long> ids) {
    Path draft = new Path(folder, "_draft-" + ids.get(0));
    Map<String, String> options = writeOptions();
    options.put("path", draft.toString());
    write(ids, options);
    return draft;
  }

  /** A file keeps the time of its writing. */
  private void publish(Path draft, List<Long> ids) throws IOException {
    Path home =
        readsSubfolders ? new Path(folder, "part-" + records.partitionOf(ids.get(0))) : folder;
    system.mkdirs(home);
    for (FileStatus file : system.listStatus(draft, path -> !path.getName().matches("[_.].*"))) {
      Path placed = new Path(home, file.getPath().getName());
      if (!system.rename(file.getPath(), placed)) {
        throw new IOException("Cannot move a file to " + placed);
      }
      files.put(placed, ids);
    }
    system.delete(draft, true);
    program.step("moveFiles(%s, %s);", draft.toString(), home.toString());
  }

  private void discard(Path draft) throws IOException {
    system.delete(draft, true);
    program.step("disk(%1$s).delete(path(%1$s), true);", draft.toString());
  }

  private List<Long> expire(Set<Long> ids) throws IOException {
    List<Long> gone = new ArrayList<>();
    for (Map.Entry<Path, List<Long>> file : files.entrySet()) {
      if (ids.containsAll(file.getValue())) {
        system.delete(file.getKey(), false);
        program.step(
            "deleteFiles(%s, \"draft-%s-\");",
            file.getKey().getParent().toString(), file.getValue().get(0));
        gone.addAll(file.getValue());
      }
    }
    return gone;
  }

  /** A value counts only if a reader with the stream's options can tell it. */
  @Override
  Map<String, String> optionsToReadBack() {
    return place.filled(Part.OPTION);
  }

  @Override
  boolean remove() throws IOException {
    return !created || system.delete(top(), true) || !system.exists(top());
  }

  @Override
  String describe() {
    return top().toString();
  }

  @Override
  void offer(Offers offers, Findings findings) {
    super.offer(offers, findings);
    offers.share();
    offers.add(
        Transactions.class,
        ids -> {
          Path draft = draft(ids);
          return Offers.transaction(
              commits -> {
                if (commits) {
                  publish(draft, ids);
                } else {
                  discard(draft);
                }
              });
        });
    // No reader can tell that a file has come and gone.
    offers.add(
        Retention.class,
        Offers.retention(spec.flag(Part.TOLERATED_LOSS).orElse(true), this::expire));
    offers.addIf(
        readsSubfolders,
        Partitions.class,
        records::addPartition,
        "Files go into subfolders only under the option recursiveFileLookup=true.");
    offers.lacks.put(Changes.class, "A file that has been placed never changes.");
  }
}
