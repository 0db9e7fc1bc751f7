package io.sourcetck.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sourcetck.report.Report;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Keeps each fault's reproduction and bug report beside its report, and none of an earlier run.
 *
 * <p>People edit these files, so each ends in a seal over its text. A file without a whole seal is
 * the user's. It stays as it is, and costs the run no verdict.
 */
final class FaultFiles {
  private static final Pattern NAME =
      Pattern.compile("[Rr]eproduce\\w*\\.(java|py)|bug-[\\w-]+\\.md");

  /** More than any file of the kit, whose texts are capped. */
  private static final int LARGEST = 1 << 21;

  private FaultFiles() {}

  /** Returns the names of the files that now hold this report's texts. */
  static Set<String> write(Report report, Path folder) {
    Map<String, String> texts = new HashMap<>(BugReport.allOf(report));
    Finding.in(Redactor.publishable(report)).stream()
        .flatMap(finding -> finding.reproduction().stream())
        .forEach(reproduction -> texts.put(reproduction.file(), reproduction.source()));
    try {
      delete(folder);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write in " + PathText.of(folder) + ": " + e, e);
    }
    Set<String> written = new HashSet<>();
    texts.forEach(
        (name, text) -> {
          if (Files.notExists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
            AtomicFile.write(folder.resolve(name), sealed(name, text));
            written.add(name);
          }
        });
    return written;
  }

  /** Deletes those that are as the kit wrote them. */
  static void delete(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    List<Path> own;
    try (Stream<Path> files = Files.list(folder.toAbsolutePath())) {
      own = files.filter(FaultFiles::isSealed).toList();
    }
    for (Path file : own) {
      Files.deleteIfExists(file);
    }
  }

  /** A copy under another name is the user's too, so the seal covers the name. */
  private static String sealed(String name, String text) {
    String body = text.replace("\r\n", "\n").stripTrailing() + "\n\n";
    CRC32 sum = new CRC32();
    sum.update((name + "\n" + body).getBytes(UTF_8));
    String words =
        "source-tck replaces or removes this file, unless you change it (%08x)."
            .formatted(sum.getValue());
    String comment = name.endsWith(".md") ? "<!-- %s -->" : name.endsWith(".py") ? "# %s" : "// %s";
    return body + comment.formatted(words) + "\n";
  }

  private static boolean isSealed(Path file) {
    String name = String.valueOf(file.getFileName());
    if (!NAME.matcher(name).matches() || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(LARGEST), UTF_8).replace("\r\n", "\n");
      return text.equals(sealed(name, text.substring(0, Math.max(0, text.lastIndexOf("\n\n")))));
    } catch (IOException unreadable) {
      return false;
    }
  }
}
