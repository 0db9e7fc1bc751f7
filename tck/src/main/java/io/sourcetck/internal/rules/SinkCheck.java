package io.sourcetck.internal.rules;

import io.sourcetck.internal.trace.Event.Delivered;
import io.sourcetck.internal.trace.Rows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A real query's sink keeps the first batch of each id, and must end up with each record once. */
final class SinkCheck {

  private SinkCheck() {}

  static void observe(Scene scene) {
    Map<Long, List<Rows.Print>> batches = new HashMap<>();
    Set<Long> stored = new HashSet<>();
    scene.each(
        Delivered.class,
        (batch, at) -> {
          List<Rows.Print> rows = scene.surviving(batch.rows());
          List<Rows.Print> first = batches.putIfAbsent(batch.batchId(), rows);
          scene.observe(
              at,
              scene.circumstances(at),
              first == null
                  ? misplaced(scene, rows, stored)
                  : RowDiff.between(
                      "After a restart, batch " + batch.batchId(), first, rows, false));
        });
  }

  private static @Nullable Symptom misplaced(Scene scene, List<Rows.Print> rows, Set<Long> stored) {
    List<Long> ids = rows.stream().map(Rows.Print::id).toList();
    List<Long> unknown = ids.stream().filter(id -> !scene.wasAppended(id)).toList();
    List<Long> twice = ids.stream().filter(id -> !stored.add(id)).distinct().toList();
    if (!unknown.isEmpty()) {
      return reach(unknown, " the sink without having been appended");
    }
    return twice.isEmpty() ? null : reach(twice, " the sink twice");
  }

  private static Symptom reach(List<Long> ids, String how) {
    return Symptom.rows(
        RowDiff.name(ids) + (ids.size() == 1 ? " reaches" : " reach") + how, List.of(), ids);
  }
}
