package io.sourcetck.internal.execute.trouble;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KitFileSystemTest {
  @Test
  void fileGetsItsPermissionsAndItsChecksum(@TempDir Path folder) throws IOException {
    try (KitFileSystem files = new KitFileSystem()) {
      files.initialize(URI.create("file:///"), new Configuration());
      var file = new org.apache.hadoop.fs.Path(folder.resolve("a").toUri());
      files.create(file).close();
      files.setPermission(file, new FsPermission("640"));
    }

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("a"))))
        .isEqualTo("rw-r-----");
    assertThat(folder.resolve(".a.crc")).exists();
  }
}
