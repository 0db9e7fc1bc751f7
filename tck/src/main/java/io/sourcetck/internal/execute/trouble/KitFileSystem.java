package io.sourcetck.internal.execute.trouble;

import io.sourcetck.internal.plan.Trouble;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Shell;

/** Hadoop's local file system, with the kit's trouble in the folders that are tapped. */
public final class KitFileSystem extends LocalFileSystem {
  private static final Map<java.nio.file.Path, Tap> TAPS = new ConcurrentHashMap<>();

  public KitFileSystem() {
    super(new Forkless());
  }

  /**
   * Hadoop keeps the first local file system that anybody asked for, whatever later settings say. A
   * stock one gives way, and still works for those who hold it.
   */
  public static void putInPlace(Configuration hadoop) {
    try {
      Configuration own = new Configuration(hadoop);
      boolean isStock = hadoop.get("fs.file.impl") == null;
      if (isStock) {
        own.set("fs.file.impl", KitFileSystem.class.getName());
      }
      LocalFileSystem kept = FileSystem.getLocal(own);
      if (kept.getClass().getName().startsWith("org.apache.hadoop.")
          && KitFileSystem.class.getName().equals(own.get("fs.file.impl"))) {
        kept.close();
        FileSystem.getLocal(own);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void tap(java.nio.file.Path folder, Tap tap) {
    TAPS.put(folder, tap);
  }

  public static void release(java.nio.file.Path folder) {
    TAPS.remove(folder);
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    reach(Trouble.FAILED_OPEN, "opening", file);
    FSDataInputStream in = super.open(file, bufferSize);
    boolean fails =
        strikes(Trouble.FAILED_READ, "reading " + file.getName() + " fails halfway", file);
    if (fails || strikes(Trouble.SHORT_READS, "reads of " + file.getName() + " come short", file)) {
      return new FSDataInputStream(new TroubledStream(in, pathToFile(file).length(), fails));
    }
    return in;
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    reach(Trouble.FAILED_LIST, "listing", folder);
    return super.listStatus(folder);
  }

  @Override
  public RemoteIterator<LocatedFileStatus> listLocatedStatus(Path folder) throws IOException {
    reach(Trouble.FAILED_LIST, "listing", folder);
    return super.listLocatedStatus(folder);
  }

  @Override
  public FileStatus getFileStatus(Path file) throws IOException {
    reach(Trouble.FAILED_STATUS, "asking for the status of", file);
    return super.getFileStatus(file);
  }

  private void reach(Trouble trouble, String call, Path file) throws IOException {
    if (strikes(trouble, call + " " + file.getName() + " fails", file)) {
      throw staged();
    }
  }

  private boolean strikes(Trouble trouble, String what, Path file) {
    java.nio.file.Path local = pathToFile(file).toPath();
    Optional<Tap> tap =
        TAPS.entrySet().stream()
            .filter(tapped -> local.startsWith(tapped.getKey()))
            .map(Map.Entry::getValue)
            .findFirst();
    return tap.isPresent() && tap.get().strikes(trouble, what);
  }

  /** With the kit's own frames on top, it would pass for a fault of the kit. */
  static IOException staged() {
    IOException failure = new IOException("A failure staged by source-tck");
    failure.setStackTrace(
        Arrays.stream(failure.getStackTrace())
            .dropWhile(
                frame ->
                    frame.getClassName().startsWith(KitFileSystem.class.getPackageName())
                        || "java.base".equals(frame.getModuleName()))
            .toArray(StackTraceElement[]::new));
    return failure;
  }

  /** Without Hadoop's native library, the stock one starts two processes for every file. */
  private static final class Forkless extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      if (Shell.WINDOWS || permission.getStickyBit()) {
        super.setPermission(path, permission);
      } else {
        Files.setPosixFilePermissions(
            pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
      }
    }
  }
}
