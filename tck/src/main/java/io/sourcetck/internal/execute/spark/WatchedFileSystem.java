package io.sourcetck.internal.execute.spark;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local disk under a scheme of the kit's own. It is not the default file system, as a
 * checkpoint's seldom is, and it tells a watcher of each point at which a write can be cut off.
 */
public class WatchedFileSystem extends RawLocalFileSystem {
  private static final String SCHEME = "source-tck";
  private static final String SESSION_SCHEME = "source-tck-session";
  private static final Map<String, Watcher> WATCHERS = new ConcurrentHashMap<>();

  /** Hears of the writes under one folder. */
  public interface Watcher {
    /** Says whether the process dies at this point, which is a phrase such as "creating a". */
    boolean diesAt(String point);

    boolean isDead();
  }

  /** Returns the folder's path on this file system. Call {@link #forget} afterwards. */
  public static String watch(java.nio.file.Path folder, Watcher watcher, boolean ofTheSession) {
    // As a default resource it reaches every Configuration, also one that a source makes itself.
    Configuration.addDefaultResource("io/sourcetck/hadoop-site.xml");
    WATCHERS.put(folder.toString(), watcher);
    return new Path(
            ofTheSession ? SESSION_SCHEME : SCHEME,
            null,
            new Path(folder.toUri()).toUri().getPath())
        .toString();
  }

  public static void forget(java.nio.file.Path folder) {
    WATCHERS.remove(folder.toString());
  }

  @Override
  public URI getUri() {
    return URI.create(getScheme() + ":///");
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path file, boolean append, FsPermission permission) throws IOException {
    requireLife(file);
    long before = append ? pathToFile(file).length() : 0;
    OutputStream out = super.createOutputStreamWithMode(file, append, permission);
    if (!append && diesAt(file, "after creating")) {
      out.close();
      die();
    }
    return new FilterOutputStream(out) {
      private boolean closed;

      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        requireLife(file);
        out.write(bytes, from, length);
      }

      @Override
      public void close() throws IOException {
        super.close();
        if (!closed) {
          closed = true;
          written(file, before);
        }
      }
    };
  }

  private void written(Path file, long lengthBefore) throws IOException {
    requireLife(file);
    if (diesAt(file, "halfway through writing")) {
      try (RandomAccessFile torn = new RandomAccessFile(pathToFile(file), "rw")) {
        torn.setLength((lengthBefore + torn.length()) / 2);
      }
      die();
    }
    reach(file, "after writing");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    requireLife(from);
    boolean done = super.rename(from, to);
    reach(to, "after renaming a file to");
    return done;
  }

  @Override
  public boolean delete(Path file, boolean recursive) throws IOException {
    requireLife(file);
    boolean done = super.delete(file, recursive);
    if (done) {
      reach(file, "after deleting");
    }
    return done;
  }

  /** Without its native library, Hadoop would fork a process for this. */
  @Override
  public void setPermission(Path file, FsPermission permission) {}

  /** The stock status reads its permissions through a {@code file:} URI, and fails on any other. */
  @Override
  public FileStatus getFileStatus(Path file) throws IOException {
    FileStatus status = super.getFileStatus(file);
    return new FileStatus(
        status.getLen(),
        status.isDirectory(),
        1,
        status.getBlockSize(),
        status.getModificationTime(),
        status.getPath());
  }

  @Override
  public FileStatus getFileLinkStatus(Path file) throws IOException {
    return getFileStatus(file);
  }

  private void reach(Path file, String point) throws IOException {
    if (diesAt(file, point)) {
      die();
    }
  }

  private boolean diesAt(Path file, String point) {
    return watcherOf(file)
        .filter(watcher -> watcher.diesAt(point + " " + file.getName()))
        .isPresent();
  }

  /** A dead process runs no {@code finally} block, so nothing may tidy up after the crash. */
  private void requireLife(Path file) throws IOException {
    if (watcherOf(file).filter(Watcher::isDead).isPresent()) {
      die();
    }
  }

  private Optional<Watcher> watcherOf(Path file) {
    java.nio.file.Path local = pathToFile(file).toPath();
    return WATCHERS.entrySet().stream()
        .filter(watched -> local.startsWith(watched.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** On the query's thread no handler catches it. On a task's, Spark would end the JVM for that. */
  private static void die() throws IOException {
    String message = "A crash staged by source-tck";
    if (Thread.currentThread().getName().startsWith("source-tck")) {
      throw new UnknownError(message);
    }
    throw new IOException(message);
  }

  /** The same under a scheme that only a session's settings define. */
  public static final class InSession extends WatchedFileSystem {
    /** Hadoop's cache would hand the session's instance to anybody. */
    static final Map<String, String> SETTINGS =
        Map.of(
            "fs." + SESSION_SCHEME + ".impl", InSession.class.getName(),
            "fs." + SESSION_SCHEME + ".impl.disable.cache", "true",
            "fs.AbstractFileSystem." + SESSION_SCHEME + ".impl", ForFileContext.class.getName());

    @Override
    public String getScheme() {
      return SESSION_SCHEME;
    }
  }

  /** Either of them for a source that uses Hadoop's {@code FileContext}. */
  public static final class ForFileContext extends DelegateToFileSystem {
    public ForFileContext(URI uri, Configuration conf) throws IOException, URISyntaxException {
      super(
          uri,
          SCHEME.equals(uri.getScheme()) ? new WatchedFileSystem() : new InSession(),
          conf,
          uri.getScheme(),
          false);
    }
  }
}
