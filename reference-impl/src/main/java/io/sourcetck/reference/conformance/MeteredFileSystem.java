package io.sourcetck.reference.conformance;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local disk under a scheme of its own, through which the reference fixture counts open files
 * and stages outages. Public only because Hadoop loads it by name.
 */
public final class MeteredFileSystem extends RawLocalFileSystem {
  static final String SCHEME = "metered";
  static final String SETTING = "fs." + SCHEME + ".impl";

  // Hadoop shares one instance a scheme, so each store's meter is found by its folder.
  private static final Map<String, Meter> METERS = new ConcurrentHashMap<>();

  /** How a store fails. */
  enum Outage {
    NONE,
    EVERY_CALL,
    HALFWAY_THROUGH_A_FILE
  }

  /** The state of one store. It exists only in the fixture's JVM. */
  static final class Meter implements AutoCloseable {
    private final String folder;
    private final AtomicLong openFiles = new AtomicLong();
    private volatile Outage outage = Outage.NONE;
    private volatile Set<String> hidden = Set.of();

    private Meter(String folder) {
      this.folder = folder;
    }

    long openFiles() {
      return openFiles.get();
    }

    /** Listings leave these files out, as those of a lagging replica do. */
    void hide(Collection<Path> files) {
      hidden = files.stream().map(file -> file.toUri().getPath()).collect(Collectors.toSet());
    }

    void stage(Outage next) {
      outage = next;
    }

    @Override
    public void close() {
      METERS.remove(folder);
    }
  }

  static Meter meter(Path root) {
    Meter meter = new Meter(folder(root));
    METERS.put(meter.folder, meter);
    return meter;
  }

  @Override
  public URI getUri() {
    return URI.create(SCHEME + ":///");
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {
    // Without its native library, Hadoop would start a chmod process for every file.
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    Set<String> hidden = reach(path).map(meter -> meter.hidden).orElse(Set.of());
    List<FileStatus> shown = new ArrayList<>();
    for (FileStatus status : local().listStatus(onDisk(path))) {
      status.setPath(new Path(path, status.getPath().getName()));
      if (!hidden.contains(status.getPath().toUri().getPath())) {
        shown.add(status);
      }
    }
    return shown.toArray(FileStatus[]::new);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    Optional<Meter> meter = reach(path);
    FSDataInputStream in = local().open(onDisk(path), bufferSize);
    return meter.isEmpty()
        ? in
        : new FSDataInputStream(new MeteredStream(in, meter.get(), pathToFile(path).length() / 2));
  }

  /** Reads go through Hadoop's local file system, where the kit makes trouble of its own. */
  private FileSystem local() throws IOException {
    return FileSystem.getLocal(getConf());
  }

  private static Path onDisk(Path path) {
    return new Path("file", null, path.toUri().getPath());
  }

  private static Optional<Meter> reach(Path path) throws IOException {
    String folder = folder(path);
    Optional<Meter> meter =
        METERS.values().stream().filter(m -> folder.startsWith(m.folder)).findAny();
    if (meter.isPresent() && meter.get().outage == Outage.EVERY_CALL) {
      throw new IOException("Staged outage: the store does not answer");
    }
    return meter;
  }

  private static String folder(Path path) {
    return path.toUri().getPath() + "/";
  }

  private static final class MeteredStream extends FSInputStream {
    private final FSDataInputStream in;
    private final Meter meter;
    private final long halfway;
    private boolean closed;

    MeteredStream(FSDataInputStream in, Meter meter, long halfway) {
      this.in = in;
      this.meter = meter;
      this.halfway = halfway;
      meter.openFiles.incrementAndGet();
    }

    @Override
    public int read() throws IOException {
      allowed(1);
      return in.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return in.read(buffer, offset, allowed(length));
    }

    private int allowed(int length) throws IOException {
      if (meter.outage == Outage.NONE) {
        return length;
      }
      if (in.getPos() >= halfway) {
        throw new IOException("Staged outage: the connection dropped");
      }
      return (int) Math.min(length, halfway - in.getPos());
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
      if (!closed) {
        closed = true;
        meter.openFiles.decrementAndGet();
        in.close();
      }
    }
  }
}
