package io.sourcetck.internal.stores;

import io.sourcetck.ability.SchemaChanges.Change;
import java.util.List;
import java.util.Set;

/**
 * What a trial has shown of a kind of store, for all the fixtures of a run.
 *
 * @param columns those that it holds, with the values that it holds
 * @param takesSchema whether the stream is given the schema
 * @param updates whether records can be updated and deleted
 * @param schemaChanges those after which a store without statements can still be read
 */
record Findings(
    List<Column> columns, boolean takesSchema, boolean updates, Set<Change> schemaChanges) {}
