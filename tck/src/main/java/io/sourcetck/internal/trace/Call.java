package io.sourcetck.internal.trace;

/** The kinds of call into a source that can fail. */
public enum Call {
  CREATE,
  POLL,
  OFFSET_JSON,
  OFFSET_EQUALS,
  GET_BATCH,
  EVALUATE,
  COMMIT,
  STOP,
  SCHEMA,
  INITIAL_OFFSET,
  DESERIALIZE_OFFSET,
  SERIALIZE_TASKS,
  CHOOSE_COLUMNAR,
  CLOSE_READER,
  QUERY
}
