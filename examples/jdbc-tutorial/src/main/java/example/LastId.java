package example;

import org.apache.spark.sql.execution.streaming.Offset;

/** The highest id that a poll saw. */
final class LastId extends Offset {
  private final long id;

  LastId(long id) {
    this.id = id;
  }

  /** Reads the JSON, since an offset from the checkpoint is not of this class. */
  static long of(Offset offset) {
    return Long.parseLong(offset.json().strip());
  }

  @Override
  public String json() {
    return Long.toString(id);
  }
}
