package io.sourcetck.internal.config;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** Jars and class folders, absolute and in order. */
public record ClassPath(List<Path> entries) {
  /** Every build of Spark holds this file, and nothing else does. */
  public static final String SPARKS_VERSION_FILE = "spark-version-info.properties";

  public static final ClassPath EMPTY = new ClassPath(List.of());

  public ClassPath {
    entries = List.copyOf(entries);
  }

  /** Reads a class path as {@code java -cp} does, {@code dir/*} included. */
  public static ClassPath parse(String text) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.strip().split(File.pathSeparator, -1)) {
      File file = new File(entry).getAbsoluteFile();
      if (file.getName().equals("*")) {
        entries.addAll(jarsIn(Path.of(file.getParent())).entries);
      } else if (!entry.isEmpty()) {
        entries.add(file.toPath());
      }
    }
    return new ClassPath(entries);
  }

  /** The jars in a folder. A folder that does not exist stays in, to be reported as missing. */
  public static ClassPath jarsIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return new ClassPath(List.of(folder));
    }
    try (Stream<Path> files = Files.list(folder)) {
      return new ClassPath(
          files
              .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
              .sorted()
              .toList());
    }
  }

  public ClassPath followedBy(ClassPath rest) {
    return new ClassPath(Stream.concat(entries.stream(), rest.entries.stream()).toList());
  }

  public List<Path> missing() {
    return entries.stream().filter(entry -> !Files.exists(entry)).toList();
  }

  /** The version of the Spark that this class path holds, read without loading any of it. */
  public Optional<String> sparkVersion() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : entries) {
      urls.add(entry.toUri().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null);
        InputStream info = loader.getResourceAsStream(SPARKS_VERSION_FILE)) {
      if (info == null) {
        return Optional.empty();
      }
      Properties properties = new Properties();
      properties.load(info);
      return Optional.ofNullable(properties.getProperty("version"));
    }
  }

  @Override
  public String toString() {
    return entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }
}
