package io.sourcetck.reference;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads one partition from a position on. A record that is not there is an error, never a gap. */
final class RecordCursor implements Closeable {
  private static final int LISTINGS = 3;

  private final Log log;
  private final int partition;
  private final NavigableMap<Long, Segment> segments = new TreeMap<>();
  private long position;
  private long segmentEnd;
  private @Nullable DataInputStream in;

  RecordCursor(Log log, int partition, long position) {
    this.log = log;
    this.partition = partition;
    this.position = position;
  }

  long position() {
    return position;
  }

  byte[] next() throws IOException {
    try {
      byte[] value = Segment.readRecord(in == null || position == segmentEnd ? seek() : in);
      position++;
      return value;
    } catch (EOFException e) {
      throw new IOException("The segment that holds " + where() + " is cut short", e);
    }
  }

  /** Lists again when a file is gone, since a compaction may have moved its records. */
  private DataInputStream seek() throws IOException {
    close();
    FileNotFoundException gone = null;
    for (int listings = 0; ; listings++) {
      Map.Entry<Long, Segment> entry = segments.floorEntry(position);
      if (entry != null && position < entry.getValue().until()) {
        try {
          return open(entry.getValue());
        } catch (FileNotFoundException e) {
          gone = e;
        }
      }
      if (listings == LISTINGS) {
        throw new IOException(
            "Data loss: " + where() + " expired or was removed before it was read", gone);
      }
      list();
    }
  }

  private void list() throws IOException {
    segments.clear();
    long covered = 0;
    for (Segment segment : log.segments(partition)) {
      if (segment.until() > covered) {
        segments.put(segment.from(), segment);
        covered = segment.until();
      }
    }
  }

  private DataInputStream open(Segment segment) throws IOException {
    Path file = log.file(partition, segment);
    DataInputStream opened = new DataInputStream(new BufferedInputStream(log.fs().open(file)));
    in = opened;
    segmentEnd = segment.until();
    Segment.readHeader(opened, file.toString());
    for (long skipped = segment.from(); skipped < position; skipped++) {
      Segment.readRecord(opened);
    }
    return opened;
  }

  private String where() {
    return "position " + position + " of " + log.folder(partition);
  }

  @Override
  public void close() throws IOException {
    DataInputStream opened = in;
    in = null;
    if (opened != null) {
      opened.close();
    }
  }
}
