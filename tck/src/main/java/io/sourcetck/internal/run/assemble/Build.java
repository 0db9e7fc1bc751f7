package io.sourcetck.internal.run.assemble;

import static java.util.stream.Collectors.joining;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.plan.History;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A digest of what a shard ran, so that shards of different builds are never merged. It covers the
 * content of the code and not its place or its dates, so each CI job may build for itself.
 */
final class Build {
  private static final int DIGITS = 16;

  /**
   * Settings that change what is played or accepted. Options may hold one job's ports or secrets.
   */
  private static final List<Config.Key<?>> SETTINGS =
      List.of(
          Config.WAIVERS,
          Config.FAIL_FAST,
          Config.LIMIT_OPTION,
          Config.LATEST_OPTION,
          Config.ONE_STORE,
          Config.ONE_ZONE,
          Config.AT_LEAST_ONCE,
          Config.ANOTHER_NODE,
          Config.BATCH_SCALE);

  /** The code of a JVM stays as it was loaded. */
  private static final Map<Path, List<String>> CLASSES = new ConcurrentHashMap<>();

  private Build() {}

  static String digestOf(Target target) {
    Config config = target.config();
    SortedSet<String> parts = new TreeSet<>();
    for (Path entry : classPathOf(target.subject().getClass().getClassLoader())) {
      parts.addAll(CLASSES.computeIfAbsent(entry, any -> codeIn(entry, ".class")));
    }
    config
        .get(Config.EARLIER_RELEASE)
        .forEach(entry -> parts.add("earlier " + codeIn(entry, ".class")));
    if (config.get(Config.PYTHON_COMMAND).isPresent()) {
      parts.addAll(codeIn(Path.of("").toAbsolutePath(), ".py"));
    }
    parts.add(
        SETTINGS.stream()
            .map(key -> String.valueOf((Object) config.get(key)))
            .collect(joining("\n")));
    parts.add(config.get(Config.SCENARIOS).stream().map(History::steps).toList().toString());
    return DigestUtils.sha256Hex(String.join("\n", parts)).substring(0, DIGITS);
  }

  /** spark-submit and sbt keep the user's jars in loaders of their own. */
  private static List<Path> classPathOf(@Nullable ClassLoader subjects) {
    Stream<Path> loaded =
        Stream.iterate(subjects, Objects::nonNull, ClassLoader::getParent)
            .flatMap(
                loader ->
                    loader instanceof URLClassLoader urls
                        ? Stream.of(urls.getURLs())
                        : Stream.empty())
            .flatMap(url -> Stream.ofNullable(FileUtils.toFile(url)))
            .map(File::toPath);
    Stream<Path> given =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator)).map(Path::of);
    return Stream.concat(given, loaded).map(Path::toAbsolutePath).toList();
  }

  /** A digest of the files with this ending in a jar or a folder; none if it holds none. */
  static List<String> codeIn(Path entry, String ending) {
    SortedSet<String> files = new TreeSet<>();
    try {
      if (Files.isDirectory(entry)) {
        addFolder(entry, entry, ending, files);
      } else {
        try (ZipFile jar = new ZipFile(entry.toFile())) {
          jar.stream()
              .filter(file -> file.getName().endsWith(ending))
              .forEach(file -> files.add(file.getName() + " " + file.getCrc()));
        }
      }
    } catch (IOException noCodeToLoad) {
      // The JVM passes over such an entry too.
    }
    return files.isEmpty() ? List.of() : List.of(DigestUtils.sha256Hex(String.join("\n", files)));
  }

  private static void addFolder(Path top, Path folder, String ending, Set<String> files)
      throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child : children.toList()) {
        if (child.toString().endsWith(ending) && Files.isRegularFile(child)) {
          String name = top.relativize(child).toString().replace(File.separatorChar, '/');
          files.add(name + " " + FileUtils.checksumCRC32(child.toFile()));
        } else if (mayHoldOwnCode(child)) {
          addFolder(top, child, ending, files);
        }
      }
    }
  }

  /**
   * Hidden folders, Python's environments and reports with their reproductions differ from job to
   * job.
   */
  private static boolean mayHoldOwnCode(Path folder) {
    return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
        && Files.isReadable(folder)
        && !String.valueOf(folder.getFileName()).startsWith(".")
        && Stream.of("pyvenv.cfg", "conda-meta", "report.json")
            .map(folder::resolve)
            .noneMatch(Files::exists);
  }
}
