package io.sourcetck.zoo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** The zoo's earlier release: a copy of this class, beside a file by which a source knows it. */
final class EarlierRelease {
  private static final String MARK = "earlier-release";

  private EarlierRelease() {}

  static boolean isThisOne() {
    return EarlierRelease.class.getResource("/" + MARK) != null;
  }

  static Path write() {
    Path folder = Path.of("target", MARK + "-" + ProcessHandle.current().pid());
    String code = EarlierRelease.class.getName().replace('.', '/') + ".class";
    try {
      FileUtils.copyURLToFile(
          EarlierRelease.class.getResource("/" + code), folder.resolve(code).toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Disk.write(folder.resolve(MARK), "");
    return folder;
  }
}
