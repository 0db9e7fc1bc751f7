package io.sourcetck;

import java.util.List;
import org.apache.spark.sql.Row;

/**
 * A fixture for a source that cannot be fed, such as a rate source or a read-only feed. The kit
 * checks what needs no knowledge of the data, and the verdict is PARTIAL at best.
 */
@FunctionalInterface
@SuppressWarnings("try")
public interface ReadOnlyFixture extends SourceFixture {

  /** Never called by the kit. */
  @Override
  default void append(List<Long> ids) {
    throw new UnsupportedOperationException("A read-only store cannot be fed");
  }

  /** Never called by the kit, which tells rows apart by their content. */
  @Override
  default long idOf(Row row) {
    throw new UnsupportedOperationException("The rows of a read-only store have no ids");
  }
}
