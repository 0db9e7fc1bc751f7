package io.sourcetck.internal.execute.trouble;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;

/** A file whose reads come short, or that fails halfway through what is left at its first read. */
final class TroubledStream extends FSInputStream {
  private final FSDataInputStream in;
  private final long length;
  private final boolean fails;
  private long failsAt = -1;

  TroubledStream(FSDataInputStream in, long length, boolean fails) {
    this.in = in;
    this.length = length;
    this.fails = fails;
  }

  @Override
  public int read() throws IOException {
    allowed(1);
    return in.read();
  }

  @Override
  public int read(byte[] buffer, int offset, int wanted) throws IOException {
    return wanted == 0 ? 0 : in.read(buffer, offset, allowed(wanted));
  }

  private int allowed(int wanted) throws IOException {
    long position = in.getPos();
    if (!fails) {
      return (int) Math.max(1, Math.min(wanted, length - position) / 2);
    } else if (failsAt < 0) {
      failsAt = position + (length - position) / 2;
    }
    if (position >= failsAt) {
      throw KitFileSystem.staged();
    }
    return (int) Math.min(wanted, failsAt - position);
  }

  @Override
  public int available() throws IOException {
    return in.available();
  }

  @Override
  public void seek(long position) throws IOException {
    in.seek(position);
  }

  @Override
  public long getPos() throws IOException {
    return in.getPos();
  }

  @Override
  public boolean seekToNewSource(long position) {
    return false;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
