package io.sourcetck.internal.stores;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sourcetck.ability.Changes;
import io.sourcetck.ability.Compaction;
import io.sourcetck.ability.Operations;
import io.sourcetck.ability.SchemaChanges;
import io.sourcetck.ability.SchemaChanges.Change;
import io.sourcetck.internal.stores.Records.Alteration;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table that is changed through statements, any of which the user may replace. */
abstract class SqlBackend extends Backend {
  private boolean created;

  SqlBackend(Place place, Records records) {
    super(place, records);
  }

  abstract void run(String sql) throws Exception;

  /** The same as an expression of a program, with {@code %s} for the statement. */
  abstract String runInAProgram();

  abstract String dropByDefault();

  abstract String quoted(String column);

  /** A text as it stands between single quotes. */
  abstract String escaped(String text);

  abstract String typeOf(Column column);

  /** The ways in which SQL dialects make a column wider. */
  abstract List<String> waysToWiden();

  Blanks inStatements() {
    Blanks blanks = blanks().with("dir", escaped(place.directory().toString()));
    return blanks.with("table", blanks.fill(spec.table()));
  }

  @Override
  void execute(String statement) throws Exception {
    runAndTell(inStatements().fill(statement));
  }

  private void runAndTell(String sql) throws Exception {
    run(sql);
    tellOf(sql);
  }

  final void tellOf(String sql) {
    program.step(runInAProgram() + ";", sql);
  }

  final void execute(String purpose, String byDefault, Blanks blanks) throws Exception {
    runAndTell(blanks.fill(spec.statement(purpose).orElse(byDefault)));
  }

  /** This fails if the table exists, so no table of the user's is ever changed or dropped. */
  final void createBy(String byDefault, Blanks blanks) throws Exception {
    String columns = records.columns().stream().map(this::declaration).collect(joining(", "));
    execute("create", byDefault, blanks.with("columns", columns));
    created = true;
    program.removal(runInAProgram(), dropping());
  }

  String declaration(Column column) {
    return quoted(column.name()) + " " + typeOf(column);
  }

  private String dropping() {
    return inStatements().fill(spec.statement("drop").orElse(dropByDefault()));
  }

  final void drop() throws Exception {
    if (created) {
      run(dropping());
      created = false;
    }
  }

  @Override
  final String describe() {
    return "the table " + blanks().fill("{table}");
  }

  void update(long id, long newId) throws Exception {
    String assignments =
        records.replace(id, newId).entrySet().stream()
            .map(set -> quoted(set.getKey()) + " = " + literal(set.getValue()))
            .collect(joining(", "));
    execute(
        "update",
        "UPDATE {table} SET {assignments} WHERE {match}",
        matching(id).with("assignments", assignments));
  }

  void delete(long id) throws Exception {
    execute("delete", "DELETE FROM {table} WHERE {match}", matching(id));
  }

  private Blanks matching(long id) {
    return inStatements().with("match", quoted(idColumn()) + " = " + literalOfId(id));
  }

  final String literalOfId(long id) {
    return literal(requireNonNull(records.value(records.idColumn(), id)));
  }

  private String literal(Object value) {
    return value instanceof String text ? "'" + escaped(text) + "'" : value.toString();
  }

  /** Only the store knows what it refuses. */
  private boolean alter(Change change) {
    for (Alteration alteration : records.plan(change).stream().toList()) {
      Blanks blanks =
          inStatements()
              .with("old", quoted(alteration.before().name()))
              .with("new", quoted(alteration.after().name()));
      for (String way : waysTo(alteration)) {
        if (succeeds(() -> runAndTell(blanks.fill("ALTER TABLE {table} " + way)))) {
          records.apply(alteration);
          return true;
        }
      }
    }
    return false;
  }

  private List<String> waysTo(Alteration alteration) {
    return switch (alteration.change()) {
      case ADD_COLUMN -> List.of("ADD COLUMN " + declaration(alteration.after()));
      case DROP_COLUMN -> List.of("DROP COLUMN {old}");
      case RENAME_COLUMN -> List.of("RENAME COLUMN {old} TO {new}");
      case WIDEN_TYPE -> waysToWiden();
    };
  }

  @Override
  void offer(Offers offers, Findings findings) {
    offers.add(SchemaChanges.class, this::alter);
    Optional<String> compaction = spec.statement("compact");
    offers.addIf(
        compaction.isPresent(),
        Compaction.class,
        () -> execute(compaction.orElseThrow()),
        "Give the store its compact statement.");
    Map<String, Operations.Operation> operations = new HashMap<>();
    spec.all(Part.OPERATION)
        .forEach((name, statement) -> operations.put(name, () -> execute(statement)));
    if (!operations.isEmpty()) {
      offers.add(Operations.class, () -> operations);
    }
  }

  final Changes changes(Changes.Delivery byDefault) {
    return new Changes() {
      @Override
      public Changes.Delivery delivery() {
        return spec.delivery().orElse(byDefault);
      }

      @Override
      public void update(long id, long newId) throws Exception {
        SqlBackend.this.update(id, newId);
      }

      @Override
      public void delete(long id) throws Exception {
        SqlBackend.this.delete(id);
      }
    };
  }
}
